// RUN: edgeir-opt %s -p circle-decompose --split-input-file --verify-diagnostics

func.func @rms_norm(%x: tensor<2x3x4x!quant.uniform<u8:f32, 0.5:3>>, %a: tensor<1x!quant.uniform<u8:f32, 0.5:3>>) -> tensor<2x3x4x!quant.uniform<u8:f32, 0.5:3>> {
  // expected-error @+1 {{failed to legalize operation 'circle.rms_norm': the input is not f32}}
  %0 = "circle.rms_norm"(%x, %a) <{epsilon = 0.25 : f32}> : (tensor<2x3x4x!quant.uniform<u8:f32, 0.5:3>>, tensor<1x!quant.uniform<u8:f32, 0.5:3>>) -> tensor<2x3x4x!quant.uniform<u8:f32, 0.5:3>>
  return %0 : tensor<2x3x4x!quant.uniform<u8:f32, 0.5:3>>
}

// -----

func.func @instance_norm(%x: tensor<*xf32>, %a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<*xf32> {
  // expected-error @+1 {{the rank is unknown}}
  %0 = "circle.instance_norm"(%x, %a, %b) <{epsilon = 0.25 : f32}> : (tensor<*xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @rope(%x: tensor<1x1x1x?xf32>, %a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<1x1x1x?xf32> {
  // expected-error @+1 {{the last size is unknown}}
  %0 = "circle.rope"(%x, %a, %b) <{mode = "GPT_J"}> : (tensor<1x1x1x?xf32>, tensor<?xf32>, tensor<?xf32>) -> tensor<1x1x1x?xf32>
  return %0 : tensor<1x1x1x?xf32>
}
