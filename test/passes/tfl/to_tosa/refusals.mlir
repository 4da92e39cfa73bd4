// RUN: edgeir-opt %s --split-input-file -p tfl-to-tosa --verify-diagnostics

func.func @no_lowering(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  // expected-error @+1 {{'tfl.atan2' op cannot be lowered to TOSA: there is no lowering for it}}
  %0 = "tfl.atan2"(%x, %x) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @custom(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  // expected-error @+1 {{'Mine' is a custom op}}
  %0 = "tfl.custom"(%x) <{custom_code = "Mine"}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @unsigned(%x: tensor<2xui32>) -> tensor<2xui32> {
  // expected-error @+1 {{TOSA has no unsigned integers of 32 bits}}
  %0 = "tfl.add"(%x, %x) : (tensor<2xui32>, tensor<2xui32>) -> tensor<2xui32>
  return %0 : tensor<2xui32>
}

// -----

func.func @fused_tanh(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  // expected-error @+1 {{some kernels apply a fused TANH, and others ignore it}}
  %0 = "tfl.add"(%x, %x) <{fused_activation_function = "TANH"}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @floor_div(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<3.0> : tensor<f32>
  // expected-error @+1 {{only a power of two divides floats exactly}}
  %0 = "tfl.floor_div"(%x, %c0) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @integer_power(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  // expected-error @+1 {{a power of integers needs one constant exponent}}
  %0 = "tfl.pow"(%x, %x) : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// -----

func.func @integer_mean(%x: tensor<2x3xi32>) -> tensor<2xi32> {
  %c0 = arith.constant dense<1> : tensor<i32>
  // expected-error @+1 {{its sum may exceed 32 bits}}
  %0 = "tfl.mean"(%x, %c0) : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

func.func @integer_product(%x: tensor<2x3xi32>) -> tensor<2xi32> {
  %c0 = arith.constant dense<1> : tensor<i32>
  // expected-error @+1 {{it needs floats}}
  %0 = "tfl.reduce_prod"(%x, %c0) : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

func.func @computed_axes(%x: tensor<2x3xf32>, %y: tensor<1xi32>) -> tensor<2xf32> {
  // expected-error @+1 {{its axes are not constant}}
  %0 = "tfl.sum"(%x, %y) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @computed_order(%x: tensor<2x3xf32>, %y: tensor<2xi32>) -> tensor<3x2xf32> {
  // expected-error @+1 {{its order is not constant}}
  %0 = "tfl.transpose"(%x, %y) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// -----

func.func @computed_end(%x: tensor<4xf32>, %y: tensor<1xi32>) -> tensor<2xf32> {
  %c0 = arith.constant dense<[0]> : tensor<1xi32>
  %c1 = arith.constant dense<[1]> : tensor<1xi32>
  // expected-error @+1 {{its size depends on bounds that are not constant}}
  %0 = "tfl.strided_slice"(%x, %c0, %y, %c1) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @index_outside(%x: tensor<2x3xf32>) -> tensor<1x3xf32> {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  // expected-error @+1 {{an index is out of range}}
  %0 = "tfl.gather"(%x, %c0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}

// -----

func.func @long_ranking(%x: tensor<300xf32>) -> (tensor<300xf32>, tensor<300xi32>) {
  %c0 = arith.constant dense<300> : tensor<i32>
  // expected-error @+1 {{it ranks 300 elements, not 1 to 256}}
  %0:2 = "tfl.topk_v2"(%x, %c0) : (tensor<300xf32>, tensor<i32>) -> (tensor<300xf32>, tensor<300xi32>)
  return %0#0, %0#1 : tensor<300xf32>, tensor<300xi32>
}

// -----

func.func @float_bits(%x: tensor<2x3xf32>) -> tensor<2x3xi32> {
  // expected-error @+1 {{TOSA reads bits anew only as integers of the same width}}
  %0 = "tfl.bitcast"(%x) : (tensor<2x3xf32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// -----

func.func @float_to_wide(%x: tensor<2x3xf32>) -> tensor<2x3xi64> {
  // expected-error @+1 {{result #0 is an i64 that may not fit in TOSA's 32 bits}}
  %0 = "tfl.cast"(%x) : (tensor<2x3xf32>) -> tensor<2x3xi64>
  return %0 : tensor<2x3xi64>
}

// -----

func.func @wide_product(%x: tensor<2x3xi32>) -> tensor<2x3xf32> {
  %0 = "tfl.cast"(%x) : (tensor<2x3xi32>) -> tensor<2x3xi64>
  // expected-error @+1 {{result #0 is an i64 that may not fit}}
  %1 = "tfl.mul"(%0, %0) : (tensor<2x3xi64>, tensor<2x3xi64>) -> tensor<2x3xi64>
  %2 = "tfl.cast"(%1) : (tensor<2x3xi64>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// -----

// expected-error @+1 {{input #0 is an i64 that may not fit}}
func.func @wide_input(%x: tensor<2xi64>) -> tensor<2xf32> {
  %0 = "tfl.cast"(%x) : (tensor<2xi64>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// expected-error @+1 {{input #0 is a tensor<?xf32>, and TOSA has no dynamic sizes; use 'tosa{default-sizes}'}}
func.func @dynamic(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "tfl.abs"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// expected-error @+1 {{output #0 is a tensor<0xf32>, and TOSA has no empty tensors}}
func.func @empty(%x: tensor<2xf32>) -> tensor<0xf32> {
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %c1 = arith.constant dense<[0]> : tensor<1xi32>
  // expected-error @+1 {{TOSA has no empty tensors}}
  %0 = "tfl.slice"(%x, %c0, %c1) : (tensor<2xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<0xf32>
  return %0 : tensor<0xf32>
}

// -----

// expected-error @+1 {{TOSA has no tensors of a rank above 6}}
func.func @high_rank(%x: tensor<2xf32>) -> tensor<1x1x1x1x1x1x2xf32> {
  %c0 = arith.constant dense<[1, 1, 1, 1, 1, 1, 2]> : tensor<7xi32>
  // expected-error @+1 {{TOSA has no tensors of a rank above 6}}
  %0 = "tfl.reshape"(%x, %c0) : (tensor<2xf32>, tensor<7xi32>) -> tensor<1x1x1x1x1x1x2xf32>
  return %0 : tensor<1x1x1x1x1x1x2xf32>
}

// -----

// Every op is listed, and not only the first.
func.func @several(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{TOSA has no elements of type f64}}
  %0 = "tfl.cast"(%x) : (tensor<2xf32>) -> tensor<2xf64>
  // expected-error @+1 {{TOSA has no elements of type f64}}
  %1 = "tfl.cast"(%0) : (tensor<2xf64>) -> tensor<2xf32>
  %2 = "tfl.abs"(%1) : (tensor<2xf32>) -> tensor<2xf32>
  // expected-error @+1 {{there is no lowering for it}}
  %3 = "tfl.atan2"(%2, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}

// -----

func.func @growing_loop(%x: tensor<1xf32>, %go: tensor<i1>) -> tensor<1xf32> {
  // expected-error @+1 {{a tensor changes its shape on the way through it}}
  %0 = "tfl.while"(%x) ({
  ^bb0(%a: tensor<1xf32>):
    "tfl.yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<1xf32>):
    %1 = "tfl.concatenation"(%a, %a) : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
    "tfl.yield"(%1) : (tensor<2xf32>) -> ()
  }) : (tensor<1xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

// -----

func.func @growing_variable(%x: tensor<1xf32>, %y: tensor<2xf32>) {
  %v = "tfl.var_handle"() <{shared_name = "v"}> : () -> tensor<!tf_type.resource>
  // expected-error @+1 {{its variable changes its shape or its type}}
  "tfl.assign_variable"(%v, %x) : (tensor<!tf_type.resource>, tensor<1xf32>) -> ()
  // expected-error @+1 {{its variable changes its shape or its type}}
  "tfl.assign_variable"(%v, %y) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  return
}

// -----

func.func @late_initializer(%x: tensor<1xf32>) {
  %v = "tfl.var_handle"() <{shared_name = "v"}> : () -> tensor<!tf_type.resource>
  "tfl.assign_variable"(%v, %x) : (tensor<!tf_type.resource>, tensor<1xf32>) -> ()
  // expected-error @+1 {{@late_initializer uses a variable before it}}
  "tfl.call_once"() <{session_init_function = "start"}> : () -> ()
  return
}
func.func private @start() {
  return
}

// -----

func.func @state_from_outside(%x: tensor<1x2xf32>, %w: tensor<2x2xf32>, %b: tensor<2xf32>) -> tensor<1x2xf32> {
  // expected-error @+1 {{its state is not a variable tensor of its own}}
  %0 = "tfl.rnn"(%x, %w, %w, %b, %x) <{fused_activation_function = "TANH"}> : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// -----

// expected-error @+1 {{input #0 is a tensor<2xui64>, and TOSA has no elements of type ui64}}
func.func @unsigned_64_bits(%x: tensor<2xui64>) -> tensor<2xui64> {
  return %x : tensor<2xui64>
}
