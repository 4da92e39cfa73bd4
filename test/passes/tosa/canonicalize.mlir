// RUN: edgeir-opt %s --split-input-file -p canonicalize --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @no_ops(
// CHECK-NEXT:    func.return %x
func.func @no_ops(%x: tensor<2x3xi8>) -> tensor<2x3xi8> {
  %same = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>}
  %origin = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>}
  %once = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>}
  %none = tosa.const_shape {values = dense<[0, 0, 0, 0]> : tensor<4xindex>}
  %zero = tosa.const {values = dense<0> : tensor<1xi8>}
  %0 = tosa.identity %x
  %1 = tosa.cast %0 -> tensor<2x3xi8>
  %2 = tosa.reshape %1, %same
  %3 = tosa.slice %2, %origin, %same
  %4 = tosa.tile %3, %once
  %5 = tosa.pad %4, %none, %zero
  %6 = tosa.concat %5 {axis = 1}
  %7 = tosa.transpose %6 {perms = [0, 1]}
  %8 = tosa.clamp %7 {min_val = -128, max_val = 127}
  return %8 : tensor<2x3xi8>
}

// -----

// CHECK-LABEL: func.func @reshapes(
// CHECK-NEXT:    tosa.const_shape
// CHECK-NEXT:    tosa.reshape %x, %b
// CHECK-NEXT:    func.return
func.func @reshapes(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %a = tosa.const_shape {values = dense<[6]> : tensor<1xindex>}
  %b = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>}
  %0 = tosa.reshape %x, %a
  %1 = tosa.reshape %0, %b
  return %1 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: func.func @transposes(
// CHECK-NEXT:    tosa.transpose %x {perms = array<i32: 1, 2, 0>}
// CHECK-NEXT:    func.return
func.func @transposes(%x: tensor<2x3x4xf32>) -> tensor<3x4x2xf32> {
  %0 = tosa.transpose %x {perms = [1, 0, 2]}
  %1 = tosa.transpose %0 {perms = [0, 2, 1]}
  return %1 : tensor<3x4x2xf32>
}

// -----

// CHECK-LABEL: func.func @transpose_of_ones(
// CHECK-NEXT:    dense<[3, 1, 4]>
// CHECK-NEXT:    tosa.reshape %x
func.func @transpose_of_ones(%x: tensor<1x3x4xf32>) -> tensor<3x1x4xf32> {
  %0 = tosa.transpose %x {perms = [1, 0, 2]}
  return %0 : tensor<3x1x4xf32>
}

// -----

// CHECK-LABEL: func.func @slices(
// CHECK-NEXT:    dense<3>
// CHECK-NEXT:    dense<2>
// CHECK-NEXT:    tosa.slice %x
// CHECK-NEXT:    func.return
func.func @slices(%x: tensor<9xf32>) -> tensor<2xf32> {
  %two = tosa.const_shape {values = dense<[2]> : tensor<1xindex>}
  %five = tosa.const_shape {values = dense<[5]> : tensor<1xindex>}
  %one = tosa.const_shape {values = dense<[1]> : tensor<1xindex>}
  %0 = tosa.slice %x, %two, %five
  %1 = tosa.slice %0, %one, %two
  return %1 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @slice_to_a_dynamic_end(
// CHECK-NEXT:    tosa.const_shape
// CHECK-NEXT:    tosa.const_shape
// CHECK-NEXT:    tosa.slice %x
// CHECK-NEXT:    tosa.slice
func.func @slice_to_a_dynamic_end(%x: tensor<?xf32>) -> tensor<?xf32> {
  %zero = tosa.const_shape {values = dense<[0]> : tensor<1xindex>}
  %rest = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>}
  %0 = tosa.slice %x, %zero, %rest
  %1 = tosa.slice %0, %zero, %rest
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func.func @widening_cast(
// CHECK-NEXT:    func.return %x
func.func @widening_cast(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = tosa.cast %x -> tensor<4xi32>
  %1 = tosa.cast %0 -> tensor<4xi8>
  return %1 : tensor<4xi8>
}

// -----

// CHECK-LABEL: func.func @narrowing_cast(
// CHECK-NEXT:    tosa.cast %x
// CHECK-NEXT:    tosa.cast
func.func @narrowing_cast(%x: tensor<4xi16>) -> tensor<4xi16> {
  %0 = tosa.cast %x -> tensor<4xi8>
  %1 = tosa.cast %0 -> tensor<4xi16>
  return %1 : tensor<4xi16>
}

// -----

// CHECK-LABEL: func.func @clamps(
// CHECK-NEXT:    tosa.clamp %x {max_val = 20 : i8, min_val = 0 : i8}
// CHECK-NEXT:    func.return
func.func @clamps(%x: tensor<8xi8>) -> tensor<8xi8> {
  %0 = tosa.clamp %x {min_val = -5, max_val = 20}
  %1 = tosa.clamp %0 {min_val = 0, max_val = 90}
  return %1 : tensor<8xi8>
}

// -----

// CHECK-LABEL: func.func @disjoint_clamps(
// CHECK-NEXT:    tosa.clamp %x {max_val = 7 : i8, min_val = 7 : i8}
// CHECK-NEXT:    func.return
func.func @disjoint_clamps(%x: tensor<8xi8>) -> tensor<8xi8> {
  %0 = tosa.clamp %x {min_val = -5, max_val = 2}
  %1 = tosa.clamp %0 {min_val = 7, max_val = 90}
  return %1 : tensor<8xi8>
}

// -----

// The second clamp turns NaNs into its lower bound.
// CHECK-LABEL: func.func @clamp_of_nans(
// CHECK-NEXT:    tosa.clamp %x
// CHECK-NEXT:    tosa.clamp
func.func @clamp_of_nans(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = tosa.clamp %x {min_val = 0, max_val = 1}
  %1 = tosa.clamp %0 {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = "IGNORE"}
  return %1 : tensor<8xf32>
}

// -----

// CHECK-LABEL: func.func @concat(
// CHECK-NEXT:    tosa.concat %x, %x
func.func @concat(%x: tensor<2xf32>) -> tensor<4xf32> {
  %0 = tosa.concat %x, %x {axis = 0}
  return %0 : tensor<4xf32>
}
