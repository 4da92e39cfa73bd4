// RUN: edgeir-opt %s -p 'tfl-extract{inputs=a outputs="b,c; d"}' --split-input-file \
// RUN:   --verify-numerics --verify-diagnostics | filecheck %s

// What lies outside the cut goes, weights too. The signature takes the tensors' names.
// CHECK-LABEL: func.func @middle(
// CHECK-SAME:    %[[A:.*]]: tensor<?xf32> {edgeir.name = "a", edgeir.tensor = {default_shape = [4]}, tf_saved_model.index_path = ["a"]})
// CHECK-SAME:    {edgeir.name = "b,c; d", tf_saved_model.index_path = ["b,c; d"]}
// CHECK-NEXT:    %[[B:.*]] = "tfl.neg"(%[[A]])
// CHECK-NEXT:    return %[[B]]
func.func @middle(%x: tensor<?xf32> {tf_saved_model.index_path = ["x"]})
    -> (tensor<?xf32> {tf_saved_model.index_path = ["y"]})
    attributes {tf_saved_model.exported_names = ["serve"]} {
  %w = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tfl.pow"(%x, %w) {edgeir.tensor = {default_shape = [4]}} : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32> loc("a")
  %1 = "tfl.neg"(%0) : (tensor<?xf32>) -> tensor<?xf32> loc("b,c; d")
  %2 = "tfl.exp"(%1) : (tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// A custom op that is cut off is no obstacle to the numeric check.
// CHECK-LABEL: func.func @custom(
// CHECK-NEXT:    tfl.neg
// CHECK-NEXT:    return
func.func @custom(%x: tensor<2xf32> loc("a")) -> tensor<2xf32> {
  %0 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("b,c; d")
  %1 = "tfl.custom"(%0) <{custom_code = "Mine"}> : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// -----

// The last node still waits for the first.
// CHECK-LABEL: func.func @control(
// CHECK-NEXT:    %{{.*}}, %[[FIRST:.*]] = tfl.control_node controls "tfl.abs"
// CHECK-NEXT:    tfl.control_node(%[[FIRST]]) controls "tfl.exp"
func.func @control(%x: tensor<2xf32> loc("a")) -> tensor<2xf32> {
  %0, %first = tfl.control_node controls "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1, %second = tfl.control_node(%first) controls "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %2, %third = tfl.control_node(%second) controls "tfl.exp"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  %3 = "tfl.neg"(%2) : (tensor<2xf32>) -> tensor<2xf32> loc("b,c; d")
  return %1 : tensor<2xf32>
}

// -----

// expected-error @+1 {{the output 'b,c; d' still needs the input 'x'; add it to 'inputs'}}
func.func @skip_connection(%x: tensor<2xf32> loc("x")) -> tensor<2xf32> {
  %0 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("a")
  // expected-note @+1 {{this 'tfl.maximum' reads it}}
  %1 = "tfl.maximum"(%0, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32> loc("b,c; d")
  return %1 : tensor<2xf32>
}

// -----

!r = tensor<!tf_type.resource>
// expected-error @+1 {{the update of the variable 'v' still needs the input 'x'}}
func.func @state(%x: tensor<2xf32> loc("x"), %a: tensor<2xf32> loc("a")) -> tensor<2xf32> {
  %v = "tfl.var_handle"() <{shared_name = "v"}> : () -> !r
  // expected-note @+1 {{this 'tfl.assign_variable' reads it}}
  "tfl.assign_variable"(%v, %x) : (!r, tensor<2xf32>) -> ()
  %0 = "tfl.read_variable"(%v) : (!r) -> tensor<2xf32> loc("b,c; d")
  return %0 : tensor<2xf32>
}

// -----

// expected-error @+1 {{'a' is state that the runtime keeps, and cannot be among the inputs}}
func.func @handle() {
  %v = "tfl.var_handle"() <{shared_name = "v"}> : () -> tensor<!tf_type.resource> loc("a")
  return
}

// -----

// expected-warning @+1 {{no output depends on the input 'a'}}
func.func @wrong_way_round(%x: tensor<2xf32> loc("a")) -> tensor<2xf32> {
  %0 = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<2xf32>}> : () -> tensor<2xf32> loc("b,c; d")
  return %0 : tensor<2xf32>
}
