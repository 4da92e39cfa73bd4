// RUN: edgeir-opt %s --split-input-file -p tfl-schedule-for-memory --verify-numerics | filecheck %s

// Each branch shrinks again before the other swells. A constant goes to its first user.
// CHECK-LABEL: func.func @branches(
// CHECK-NEXT:    "tfl.pseudo_const"
// CHECK-NEXT:    loc("wide a")
// CHECK-NEXT:    "tfl.pseudo_const"
// CHECK-NEXT:    loc("narrow a")
// CHECK-NEXT:    loc("wide b")
// CHECK-NEXT:    loc("narrow b")
func.func @branches(%x: tensor<1xf32>) -> (tensor<f32>, tensor<f32>) {
  %axis = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %n = "tfl.pseudo_const"() <{value = dense<64> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tfl.tile"(%x, %n) : (tensor<1xf32>, tensor<1xi32>) -> tensor<64xf32> loc("wide a")
  %1 = "tfl.tile"(%x, %n) : (tensor<1xf32>, tensor<1xi32>) -> tensor<64xf32> loc("wide b")
  %2 = "tfl.sum"(%0, %axis) : (tensor<64xf32>, tensor<1xi32>) -> tensor<f32> loc("narrow a")
  %3 = "tfl.sum"(%1, %axis) : (tensor<64xf32>, tensor<1xi32>) -> tensor<f32> loc("narrow b")
  return %2, %3 : tensor<f32>, tensor<f32>
}

// -----

// Another order would need just as much.
// CHECK-LABEL: func.func @negative_no_gain(
// CHECK-NEXT:    "tfl.abs"
// CHECK-NEXT:    "tfl.neg"
// CHECK-NEXT:    tfl.sub
func.func @negative_no_gain(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.abs"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "tfl.sub"(%1, %0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// -----

// To read the variable last would save memory, and give the wrong value.
// CHECK-LABEL: func.func @variable(
// CHECK:         "tfl.assign_variable"
// CHECK:         "tfl.read_variable"
// CHECK:         "tfl.assign_variable"
!handle = tensor<!tf_type.resource>
func.func @variable(%x: tensor<64xf32>, %y: tensor<64xf32>) -> tensor<64xf32> {
  %v = "tfl.var_handle"() <{shared_name = "v"}> : () -> !handle
  "tfl.assign_variable"(%v, %x) : (!handle, tensor<64xf32>) -> ()
  %0 = "tfl.read_variable"(%v) : (!handle) -> tensor<64xf32>
  %1 = "tfl.neg"(%y) : (tensor<64xf32>) -> tensor<64xf32>
  "tfl.assign_variable"(%v, %1) : (!handle, tensor<64xf32>) -> ()
  return %0 : tensor<64xf32>
}

// -----

// The layer overwrites its state, which the tile must see before that.
// CHECK-LABEL: func.func @negative_overwritten(
// CHECK:         "tfl.tile"
// CHECK:         "tfl.rnn"
func.func @negative_overwritten(%x: tensor<1x64xf32>, %h: tensor<1x2xf32>) -> (tensor<64x2xf32>, tensor<1x2xf32>) {
  %n = "tfl.pseudo_const"() <{value = dense<[64, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %w = "tfl.pseudo_const"() <{value = dense<0.1> : tensor<2x64xf32>}> : () -> tensor<2x64xf32>
  %r = "tfl.pseudo_const"() <{value = dense<0.2> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %b = "tfl.pseudo_const"() <{value = dense<0.3> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tfl.tile"(%h, %n) : (tensor<1x2xf32>, tensor<2xi32>) -> tensor<64x2xf32>
  %1 = "tfl.rnn"(%x, %w, %r, %b, %h) : (tensor<1x64xf32>, tensor<2x64xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
  return %0, %1 : tensor<64x2xf32>, tensor<1x2xf32>
}
