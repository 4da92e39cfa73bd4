// RUN: edgeir-opt %s --split-input-file --allow-unregistered-dialect --compact --verify-roundtrip | filecheck %s

// Result types are inferred, and properties are typed by the op's definition.
// CHECK-LABEL: func.func @typed(
// CHECK-NEXT:    %y = tfl.relu %x -> tensor<1x4x4x2xf32>
// CHECK-NEXT:    %w = tfl.pseudo_const dense<0.1> : tensor<3x1x1x2xf32>{{$}}
// CHECK-NEXT:    %no = tfl.no_value -> none
// CHECK-NEXT:    %c = tfl.conv_2d %y, %w, %no {padding = "SAME", stride_h = 2} -> tensor<1x2x4x3xf32>
// CHECK-NEXT:    %s = tfl.softmax %c {beta = 0.3} -> tensor<1x2x4x3xf32>
// CHECK-NEXT:    %a = tfl.add %s, %c -> tensor<1x2x4x3xf32>
// CHECK-NEXT:    %p, %p_1 = tfl.unpack %a {axis = 1, num = 2} -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>)
// CHECK-NEXT:    %j = tfl.pack %p, %p_1 {axis = 1} -> tensor<1x2x4x3xf32>
// CHECK-NEXT:    %i = tfl.cast %j -> tensor<1x2x4x3xi32>
func.func @typed(%x: tensor<1x4x4x2xf32>) -> tensor<1x2x4x3xi32> {
  %y = tfl.relu %x
  %w = tfl.pseudo_const dense<0.1> : tensor<3x1x1x2xf32>
  %no = tfl.no_value
  %c = tfl.conv_2d %y, %w, %no {padding = "SAME", stride_h = 2, stride_w = 1 : i32}
  %s = tfl.softmax %c {beta = 0.3}  // A comment may end the line.
  %a = tfl.add %s, %c {fused_activation_function = "NONE"}
  %p:2 = tfl.unpack %a {axis = 1, num = 2}
  %j = tfl.pack %p#0, %p#1 {axis = 1}
  %i = tfl.cast %j -> tensor<1x2x4x3xi32>
  return %i : tensor<1x2x4x3xi32>
}

// -----

// What is long goes to the end, and a small constant is repeated where it is far from its use.
// CHECK-LABEL: func.func @long(%x: tensor<13x1x!q0>)
// CHECK-NEXT:    %perm = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32> loc("short")
// CHECK-NEXT:    %t = tfl.transpose %x, %perm -> tensor<1x13x!q0> loc(#loc0){{$}}
// CHECK-NEXT:    %w = tfl.pseudo_qconst #w0 -> tensor<13x!q0>
// CHECK-NEXT:    %m = tfl.maximum %t, %w {edgeir.version = #version0} -> tensor<1x13x!q0>
// CHECK-NEXT:    %u = tfl.transpose %m, %perm -> tensor<13x1x!q0> // perm = [1, 0]
// CHECK:       !q0 = !quant.uniform<i8:f32, 0.25:-3>
// CHECK:       #loc0 = loc("a name that is long")
// CHECK:       #version0 = {needed = 2, stored = 1}
// CHECK:       #w0 = dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]> : tensor<13xi8>
func.func @long(%x: tensor<13x1x!int8>) -> tensor<13x1x!int8> {
  %perm = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32> loc("short")
  %t = tfl.transpose %x, %perm loc("a name that is long")
  %w = tfl.pseudo_qconst #weights -> tensor<13x!int8>
  %m = tfl.maximum %t, %w {edgeir.version = {needed = 2, stored = 1}} -> tensor<1x13x!int8>
  %u = tfl.transpose %m, %perm
  return %u : tensor<13x1x!int8>
}
!int8 = !quant.uniform<i8:f32, 2.500000e-01:-3>
#weights = dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]> : tensor<13xi8>

// -----

// A dialect with a syntax of its own has the same compact form.
// CHECK-LABEL: func.func @relax(
// CHECK-NEXT:    %s = relax.sum %x {axis = [1], keepdims = true} -> !relax.tensor<[n, 1], f32>
func.func @relax(%x: !relax.tensor<[n, 4], f32>) {
  %s = relax.sum %x {axis = [1], keepdims = true}
  return
}

// -----

// What the form cannot hold is printed as usual: a use before its definition, and an attribute
// that could be taken for a property.
// CHECK-LABEL: func.func @usual(
// CHECK:         "tfl.neg"(%late) : (tensor<f32>) -> tensor<f32>
// CHECK:         %late = tfl.abs %x -> tensor<f32>
// CHECK-NEXT:    "tfl.exp"(%x) {note} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    tfl.softmax %v {acme.note = 1.5, beta = 0x7FC00001 : f32} -> tensor<2xf32>
func.func @usual(%x: tensor<f32>, %v: tensor<2xf32>) {
  cf.br ^first
^second:
  %0 = "tfl.neg"(%late) : (tensor<f32>) -> tensor<f32>
  return
^first:
  %late = tfl.abs %x
  %1 = "tfl.exp"(%x) {note} : (tensor<f32>) -> tensor<f32>
  %2 = tfl.softmax %v {acme.note = 1.5, beta = 0x7FC00001 : f32}
  cf.br ^second
}
