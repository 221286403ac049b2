"""What each transform op does, by topic. `pyopt.schedule.table` lists these modules."""
