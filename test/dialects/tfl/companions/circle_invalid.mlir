// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @instance_norm(%x: tensor<2x4xf32>, %a: tensor<4xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{needs 'input' of rank 3 or 4, but it has rank 2}}
  %0 = "circle.instance_norm"(%x, %a, %b) <{epsilon = 0.25 : f32}> : (tensor<2x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @instance_norm(%x: tensor<2x3x4xf32>, %a: tensor<4xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{the number of channels and the size of 'gamma' to be equal, but they are 3 and 4}}
  %0 = "circle.instance_norm"(%x, %a, %b) <{epsilon = 0.25 : f32}> : (tensor<2x3x4xf32>, tensor<4xf32>, tensor<3xf32>) -> tensor<2x3x4xf32>
  return
}

// -----

func.func @instance_norm(%x: tensor<2x3x5x4xf32>, %a: tensor<4xf32>, %b: tensor<1x4xf32>) {
  // expected-error @+1 {{needs 'beta' of rank 1}}
  %0 = "circle.instance_norm"(%x, %a, %b) <{epsilon = 0.25 : f32}> : (tensor<2x3x5x4xf32>, tensor<4xf32>, tensor<1x4xf32>) -> tensor<2x3x5x4xf32>
  return
}

// -----

func.func @instance_norm(%x: tensor<2x3x5x4xf32>, %a: tensor<4xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{result must have shape}}
  %0 = "circle.instance_norm"(%x, %a, %b) <{epsilon = 0.25 : f32}> : (tensor<2x3x5x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x1x1x4xf32>
  return
}

// -----

func.func @rms_norm(%x: tensor<2x3x5x4xf32>, %a: tensor<5xf32>) {
  // expected-error @+1 {{the size of 'gamma' to be equal, but they are 4 and 5}}
  %0 = "circle.rms_norm"(%x, %a) <{epsilon = 0.25 : f32}> : (tensor<2x3x5x4xf32>, tensor<5xf32>) -> tensor<2x3x5x4xf32>
  return
}

// -----

func.func @rms_norm(%x: tensor<f32>, %a: tensor<1xf32>) {
  // expected-error @+1 {{needs 'input' of rank 1 or more}}
  %0 = "circle.rms_norm"(%x, %a) <{epsilon = 0.25 : f32}> : (tensor<f32>, tensor<1xf32>) -> tensor<f32>
  return
}

// -----

func.func @rms_norm(%x: tensor<2x3x5x4xf32>, %a: tensor<4xf16>) {
  // expected-error @+1 {{needs its operands to have one element type, but they have f32 and f16}}
  %0 = "circle.rms_norm"(%x, %a) <{epsilon = 0.25 : f32}> : (tensor<2x3x5x4xf32>, tensor<4xf16>) -> tensor<2x3x5x4xf32>
  return
}

// -----

func.func @rope(%x: tensor<2x4xf32>, %a: tensor<4xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{needs 'input' of rank 4}}
  %0 = "circle.rope"(%x, %a, %b) : (tensor<2x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @rope(%x: tensor<1x1x1x3xf32>, %a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{the last size of 'input' to be a multiple of 2, but it is 3}}
  %0 = "circle.rope"(%x, %a, %b) : (tensor<1x1x1x3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<1x1x1x3xf32>
  return
}

// -----

func.func @rope(%x: tensor<2x3x5x4xf32>, %a: tensor<4xf32>, %b: tensor<1xf32>) {
  // expected-error @+1 {{the last sizes of 'input' and 'cos_table' to be equal, but they are 4 and 1}}
  %0 = "circle.rope"(%x, %a, %b) : (tensor<2x3x5x4xf32>, tensor<4xf32>, tensor<1xf32>) -> tensor<2x3x5x4xf32>
  return
}

// -----

func.func @rope(%x: tensor<2x1x1x4xf32>, %a: tensor<5x4xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{cannot broadcast}}
  %0 = "circle.rope"(%x, %a, %b) : (tensor<2x1x1x4xf32>, tensor<5x4xf32>, tensor<4xf32>) -> tensor<2x1x1x4xf32>
  return
}

// -----

func.func @rope(%x: tensor<2x3x5x4xf32>, %a: tensor<4xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{must be one of "GPT_NEOX", "GPT_J"}}
  %0 = "circle.rope"(%x, %a, %b) <{mode = "LLAMA"}> : (tensor<2x3x5x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  return
}
