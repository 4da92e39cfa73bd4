// RUN: %roundtrip

func.func @circle(%x: tensor<2x3x5x4xf32>, %c: tensor<4xf32>, %q: tensor<2x3x4x!quant.uniform<u8:f32, 0.5:3>>, %p: tensor<1x!quant.uniform<u8:f32, 0.5:3>>) {
  // CHECK: "circle.instance_norm"(%x, %c, %c) <{epsilon = 2.500000e-01 : f32, fused_activation_function = "RELU"}> : (tensor<2x3x5x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  %0 = "circle.instance_norm"(%x, %c, %c) <{epsilon = 2.500000e-01 : f32, fused_activation_function = "RELU"}> : (tensor<2x3x5x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  // CHECK: "circle.instance_norm"(%q, %p, %p) <{epsilon = 2.500000e-01 : f32, fused_activation_function = "NONE"}> : (tensor<2x3x4x!quant.uniform<u8:f32, 5.000000e-01:3>>, tensor<1x!quant.uniform<u8:f32, 5.000000e-01:3>>, tensor<1x!quant.uniform<u8:f32, 5.000000e-01:3>>) -> tensor<2x3x4x!quant.uniform<u8:f32, 5.000000e-01:3>>
  %1 = "circle.instance_norm"(%q, %p, %p) <{epsilon = 2.500000e-01 : f32, fused_activation_function = "NONE"}> : (tensor<2x3x4x!quant.uniform<u8:f32, 5.000000e-01:3>>, tensor<1x!quant.uniform<u8:f32, 5.000000e-01:3>>, tensor<1x!quant.uniform<u8:f32, 5.000000e-01:3>>) -> tensor<2x3x4x!quant.uniform<u8:f32, 5.000000e-01:3>>
  // CHECK: "circle.rms_norm"(%x, %c) <{epsilon = 2.500000e-01 : f32}> : (tensor<2x3x5x4xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  %2 = "circle.rms_norm"(%x, %c) <{epsilon = 2.500000e-01 : f32}> : (tensor<2x3x5x4xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  // CHECK: "circle.rope"(%x, %c, %c) <{mode = "GPT_J"}> : (tensor<2x3x5x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  %3 = "circle.rope"(%x, %c, %c) <{mode = "GPT_J"}> : (tensor<2x3x5x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  // CHECK: "circle.run_model"(%c) <{location = "b.circle", signature = "serve"}> : (tensor<4xf32>) -> tensor<2x3x5x4xf32>
  %4 = "circle.run_model"(%c) <{location = "b.circle", signature = "serve"}> : (tensor<4xf32>) -> tensor<2x3x5x4xf32>
  return
}
