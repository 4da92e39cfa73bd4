// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @misspelt(%x: tensor<4xf32>) {
  // expected-error @+1 {{'tfl.mul' op has no property 'fused_activaton_function'; did you mean 'fused_activation_function'?}}
  %0 = tfl.mul %x, %x {fused_activaton_function = "RELU6"} : tensor<4xf32>
  return
}

// -----

func.func @shortened(%x: tensor<4xf32>) {
  // expected-error @+1 {{has no property 'activation'; did you mean 'fused_activation_function'?}}
  %0 = tfl.sub %x, %x {activation = "RELU"} : tensor<4xf32>
  return
}

// -----

// The quick parser reads the second op, having learnt from the first.
func.func @camel_case(%x: tensor<4xf32>, %axes: tensor<1xi32>) {
  %0 = "tfl.sum"(%x, %axes) <{keep_dims = true}> : (tensor<4xf32>, tensor<1xi32>) -> tensor<?xf32>
  // expected-error @+1 {{has no property 'keepDims'; did you mean 'keep_dims'?}}
  %1 = "tfl.sum"(%x, %axes) {keepDims = true} : (tensor<4xf32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @among_properties(%x: tensor<4xf32>) {
  // expected-error @+1 {{'tfl.softmax' op has no property 'bta'; did you mean 'beta'?}}
  %0 = "tfl.softmax"(%x) <{bta = 2.0 : f32}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}
func.func @like_no_property(%x: tensor<4xf32>) {
  // expected-error @+1 {{has no property 'temperature'; it has beta}}
  %0 = "tfl.softmax"(%x) <{temperature = 2.0 : f32}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}
func.func @of_xdsl(%x: i32) {
  // expected-error @+1 {{has no property 'overflowFlag'; did you mean 'overflowFlags'?}}
  %0 = "arith.addi"(%x, %x) <{overflowFlag = #arith.overflow<nsw>}> : (i32, i32) -> i32
  return
}

// -----

func.func @loco(%x: tensor<2xf32>) {
  // expected-error @+1 {{'loco.tensor_softmax' op has no property 'axes'; did you mean 'axis'?}}
  %0 = loco.tensor_softmax %x {axes = 0} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @ethosu(%x: tensor<1x4x4x2xi8>) {
  // expected-warning @+1 {{'ethosu.identity' op has no property 'activaton'; did you mean 'activation'?}}
  %0 = "ethosu.identity"(%x) {activaton = "TANH"} : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  return
}

// -----

// The printer writes each of these, so they get a warning and are still read.
!t = !relax.tensor<[2, 3], f32>
func.func @printable(%x: tensor<4xf32>, %r: !t, %i: i32) {
  // expected-warning @+1 {{did you mean 'fused_activation_function'?}}
  %0 = tfl.add %x, %x {activation = "RELU", fused_activation_function = "NONE"} : tensor<4xf32>
  // expected-warning @+1 {{'relax.nn.softmax' op has no property 'axs'; did you mean 'axis'?}}
  %1 = relax.nn.softmax %r {axs = 0} : (!t) -> !t
  // expected-warning @+1 {{ignores the attribute 'axis'; did you mean the property of that name?}}
  %2 = relax.nn.softmax %r {axis = 0} : (!t) -> !t
  // expected-warning @+1 {{did you mean 'overflowFlags'?}}
  %3 = arith.addi %i, %i {overflow = #arith.overflow<nsw>} : i32
  return
}

// -----

func.func @not_an_error_for_another_kind_of_value(%x: tensor<4xf32>) {
  // expected-warning @+1 {{did you mean 'beta'?}}
  %0 = "tfl.softmax"(%x) {meta = "from layer 3"} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func @not_suspected(%x: tensor<4xf32>) attributes {no_inline} {
  %0 = tfl.add %x, %x {acme.fused_activation = "RELU", function = "f", note} : tensor<4xf32>
  return
}
