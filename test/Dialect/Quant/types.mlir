// RUN: pyopt %s --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: @per_tensor(!quant.uniform<i8:f32, 1.500000e-02:-3>, !quant.uniform<u8<1:255>:f16, 1.000000e+00>)
func.func private @per_tensor(!quant.uniform<si8:f32, 0.015:-3>, !quant.uniform<ui8<1:255>:f16, 1.0:0>)
// CHECK: @per_axis(!quant.uniform<i8<-127:127>:f32:1, {2.000000e+02:1,5.000000e-01}>)
func.func private @per_axis(!quant.uniform<i8<-127:127>:f32:1, {2.0e2:1, 0.5}>)
// CHECK: @per_block(!quant.uniform<i4:f32:{0:1, 1:2}, {{[{][{]}}2.000000e+00:1}, {3.000000e+00}}>)
func.func private @per_block(!quant.uniform<i4:f32:{0:1,1:2}, {{2.0:1},{3.0}}>)
// CHECK: @others(!quant.any<u4<0:3>>, !quant.any<i8:f32>, !quant.calibrated<f32<-1.000000e+00:1.500000e+00>>)
func.func private @others(!quant.any<u4<0:3>>, !quant.any<i8<-128:127>:f32>, !quant.calibrated<f32<-1.0:1.5>>)

// -----
// expected-error @+1 {{scale 0.000000e+00 out of expressed type range}}
func.func private @f(!quant.uniform<i8:f32, 0.0>)

// -----
// expected-error @+1 {{illegal storage type minimum: -200}}
func.func private @f(!quant.uniform<i8<-200:3>:f32, 1.0>)

// -----
// expected-error @+1 {{illegal storage type size: 33}}
func.func private @f(!quant.any<i33>)

// -----
// expected-error @+1 {{expected one scale, or a list of them for each quantized axis}}
func.func private @f(!quant.uniform<i8:f32:0, 1.0>)
