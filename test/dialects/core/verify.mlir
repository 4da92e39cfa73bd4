// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

// Each function gets its first error.
func.func @use_before_definition(%x: tensor<2xf32>) {
  // expected-error @+1 {{'tfl.neg' op operand #0 does not dominate this use}}
  %0 = "tfl.neg"(%1) : (tensor<2xf32>) -> tensor<2xf32>
  // expected-note @below {{operand defined here}}
  %1 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

func.func @early_return() {
  return // expected-error {{must be the last operation in its block}}
  return
}

func.func @no_return(%x: tensor<2xf32>) {
  %0 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  // expected-error-re @above {{ends its block, but {{is|was}} not a terminator}}
}

// expected-error @+1 {{has an empty block, which needs a terminator}}
func.func @empty(%x: tensor<2xf32>) {
}

// -----

func.func @other_branch(%c: i1) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  // expected-note @+1 {{operand defined here}}
  %0 = arith.constant 1 : i32
  return %0 : i32
^right:
  // expected-error @+1 {{operand #0 does not dominate this use}}
  return %0 : i32
}

// -----

// A block that nothing reaches takes no dominator from its successors, and may use any value.
func.func @unreachable(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  cf.br ^end
^unreachable:
  %1 = arith.addi %0, %0 : i32
  cf.br ^end
^end:
  return %0 : i32
}

// -----

// expected-note @+1 {{operand defined here}}
%outside = arith.constant 1 : i32
func.func @isolated() -> i32 {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  return %outside : i32
}

// -----

func.func @results(%x: tensor<2xf32>) {
  // expected-error @+1 {{'tfl.neg' op result must have shape [2], but has [3]}}
  %0 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<3xf32>
  return
}

func.func @elements(%x: tensor<2xf32>) {
  // expected-error @+1 {{result must have elements of type f32, but has i32}}
  %0 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xi32>
  return
}

func.func @scale(%x: tensor<2x!quant.uniform<i8:f32, 1.0>>) {
  // expected-error @+1 {{result must be quantised, but has elements of type f32}}
  %0 = "tfl.relu"(%x) : (tensor<2x!quant.uniform<i8:f32, 1.0>>) -> tensor<2xf32>
  return
}

func.func @missing_property(%x: tensor<1x2x2x1xf32>) {
  // expected-error @+1 {{needs the property 'block_size'}}
  %0 = "tfl.space_to_depth"(%x) : (tensor<1x2x2x1xf32>) -> tensor<1x1x1x4xf32>
  return
}

func.func @wrong_property(%x: tensor<2xf32>) {
  // expected-error @+1 {{property 'fused_activation_function' must be one of "NONE", "RELU"}}
  %0 = tfl.add %x, %x {fused_activation_function = "relu"} : tensor<2xf32>
  return
}

// -----

// expected-error @+1 {{entry block arguments to have the same types}}
"func.func"() <{function_type = (tensor<2xf32>) -> (), sym_name = "other_argument"}> ({
^bb0(%x: tensor<3xf32>):
  "func.return"() : () -> ()
}) : () -> ()

// -----

func.func @constant_of_another_type() {
  // expected-error @+1 {{'arith.constant' op}}
  %0 = "arith.constant"() <{value = dense<1> : tensor<2xi8>}> : () -> tensor<3xi8>
  return
}
