"""Transforms that follow values through branches, regions, calls and stack memory."""
