// RUN: edgeir-opt %s -p tfl-fuse-activations --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

!q = !quant.uniform<i8:f32, 0.5>

// CHECK-LABEL: @relu_of_quantised_abs(
// CHECK: tfl.abs %x
// CHECK: tfl.relu %a
func.func @relu_of_quantised_abs(%x: tensor<4x!q>) -> tensor<4x!q> {
  %a = tfl.abs %x -> tensor<4x!q>
  %y = tfl.relu %a -> tensor<4x!q>
  return %y : tensor<4x!q>
}

// -----

!u = !quant.uniform<u8:f32, 0.5:128>
!u32 = !quant.uniform<i32:f32, 0.25>

// CHECK-LABEL: @second_result(
// CHECK: tfl.fully_connected %x, %c0, %c1
// CHECK: tfl.relu %a
func.func @second_result(%x: tensor<1x16x!u>) -> tensor<1x4x!u> {
  %c0 = tfl.pseudo_qconst dense<1> : tensor<4x16xui8> -> tensor<4x16x!u>
  %c1 = tfl.pseudo_qconst dense<0> : tensor<4xi32> -> tensor<4x!u32>
  %a, %workspace = tfl.fully_connected %x, %c0, %c1 {weights_format = "SHUFFLED4x16INT8"} -> (tensor<1x4x!u>, tensor<1x16x!u>)
  %y = tfl.relu %a -> tensor<1x4x!u>
  return %y : tensor<1x4x!u>
}

// -----

// CHECK-LABEL: @relu_of_abs_forgets_a_size(
// CHECK: tfl.abs %x
// CHECK: tfl.relu %a
func.func @relu_of_abs_forgets_a_size(%x: tensor<4xf32>) -> tensor<?xf32> {
  %a = tfl.abs %x
  %y = tfl.relu %a -> tensor<?xf32>
  return %y : tensor<?xf32>
}
