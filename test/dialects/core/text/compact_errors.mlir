// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{'tfl.cast' op needs '-> type'}}
  %y = tfl.cast %x
  return
}

// -----

func.func @f(%x: tensor<4xf32>, %q: tensor<4x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @+1 {{'tfl.add' op needs '-> type'}}
  %y = tfl.add %q, %q
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{use of undefined value %z}}
  %y = tfl.relu %z
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{expected '->' or the end of the line}}
  %y = tfl.relu %x : tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{expected '->' or the end of the line}}
  %y = tfl.relu(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{'tfl.add' op}}
  %y = tfl.add %x
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{result must have shape}}
  %y = tfl.relu %x -> tensor<5xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{property 'beta' must be an f32}}
  %y = tfl.softmax %x {beta = "1.0"}
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{property 'approximate' must be true or false}}
  %y = tfl.gelu %x {approximate = 2}
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{no property 'activation'; did you mean 'fused_activation_function'?}}
  %y = tfl.add %x, %x {activation = "RELU"}
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{no property 'alfa'; did you mean 'alpha'?}}
  %y = tfl.leaky_relu %x {alfa = 0.5}
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{expected one constant}}
  %y = tfl.pseudo_const 1.0
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{undefined symbol alias '#w0'}}
  %y = tfl.pseudo_const #w0
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{no property 'strides'; did you mean 'stride_w'?}}
  %y = tfl.max_pool_2d %x {strides = [2, 2]}
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{no property 'alpha'; it has none}}
  %y = tfl.relu %x {alpha = 0.5} -> tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{a string needs quotes}}
  %y = tfl.add %x, %x {fused_activation_function = RELU}
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{write true or false}}
  %y = tfl.gelu %x {approximate = True}
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{a float needs a decimal point}}
  %y = tfl.leaky_relu %x {alpha = 1e-3}
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{a constant is the result of an op of its own}}
  %y = tfl.add %x, 1.0
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{expected ':' and types at the end of the op, or else the compact form}}
  %y = loco.tensor_softmax %x, axis = 0
  return
}

// -----

func.func private @f(!a)
// expected-error @+1 {{symbol alias '!a' is defined in terms of itself}}
!a = tuple<!a>
