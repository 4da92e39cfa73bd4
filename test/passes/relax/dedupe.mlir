// RUN: edgeir-opt %s --split-input-file -p relax-dedupe-struct-info --verify-numerics --no-numerics-strict -o %t.mlir
// RUN: filecheck %s < %t.mlir
// RUN: edgeir-opt %t.mlir --split-input-file -p relax-dedupe-struct-info | diff %t.mlir -

// Two spellings are one type, which prints once. A type that occurs once has no alias.
// CHECK:      !tensor0 = !relax.tensor<[2 * n], f32, "cuda:0">
// CHECK-NEXT: builtin.module attributes {edgeir.type_aliases} {
// CHECK-NEXT:   func.func @spellings(%x: !tensor0, %unused: !relax.tensor<[n], i8>) -> !tensor0 {
// CHECK-NEXT:     return %x : !tensor0
!a = !relax.tensor<[n + n], f32, "cuda:0:global">
!b = !relax.tensor<[2 * n], f32, "cuda">
func.func @spellings(%x: !a, %unused: !relax.tensor<[n], i8>) -> !b {
  %0 = relax.match_cast %x : (!a) -> !b
  %1 = relax.to_vdevice %0, dst_vdevice = "cuda:0:global" : (!b) -> !b
  return %1 : !b
}

// -----

// CHECK:      !tensor0 = !relax.tensor<[n, 2 * n], f32>
// CHECK:      @new_symbols(
// CHECK-NEXT:   %[[S:.*]] = relax.shape values = [2 * n + 1, n]
// CHECK-NEXT:   return %x, %[[S]], %[[S]] : !tensor0,
!a = !relax.tensor<[n, 2 * n], f32>
!b = !relax.tensor<[k, m], f32>
!s = !relax.shape<[m + 1, k]>
!t = !relax.shape<[2 * n + 1, n]>
func.func @new_symbols(%x: !a) -> (!b, !s, !t) {
  %0 = relax.match_cast %x : (!a) -> !b
  %1 = relax.shape values = [m + 1, k] : () -> !s
  %2 = relax.shape values = [2 * n + 1, n] : () -> !t
  return %0, %1, %2 : !b, !s, !t
}

// -----

// One symbol for two dims is a check.
// CHECK:      !tensor0 = !relax.tensor<[n, k + n - 3], f32>
// CHECK-NEXT: !tensor1 = !relax.tensor<[n, n], f32>
// CHECK:      @negative_one_symbol_for_two_dims(
// CHECK-NEXT:   relax.match_cast %x : (!tensor0) -> !tensor1
!a = !relax.tensor<[n, n + k - 3], f32>
!b = !relax.tensor<[m, m], f32>
func.func @negative_one_symbol_for_two_dims(%x: !a) -> !b {
  %0 = relax.match_cast %x : (!a) -> !b
  return %0 : !b
}

// -----

// The symbols are equal only once the cast has passed, so it stays although nothing uses it.
// CHECK:      @equal_after_the_cast(
// CHECK-NEXT:   relax.shape values = [m]
// CHECK-NEXT:   relax.match_cast %x
// CHECK-NEXT:   relax.match_cast %x : (!tensor0) -> !tensor1
// CHECK-NEXT:   relax.shape values = [n]
func.func @equal_after_the_cast(%x: !relax.tensor<[n], f32>, %y: !relax.tensor<[m], f32>) -> (!relax.shape<[m]>, !relax.shape<[m]>) {
  %before = relax.shape values = [m] : () -> !relax.shape<[m]>
  %0 = relax.match_cast %x : (!relax.tensor<[n], f32>) -> !relax.tensor<[n], f32, "cuda:0">
  %1 = relax.match_cast %x : (!relax.tensor<[n], f32>) -> !relax.tensor<[m], f32>
  %after = relax.shape values = [m] : () -> !relax.shape<[m]>
  return %before, %after : !relax.shape<[m]>, !relax.shape<[m]>
}

// -----

// CHECK:      !tensor1 = !relax.tensor<[n, 4], f32>
// CHECK:      @chain_of_casts(
// CHECK-NEXT:   %[[C:.*]] = relax.match_cast %x : (!tensor0) -> !tensor1
// CHECK-NEXT:   return %[[C]], %[[C]]
func.func @chain_of_casts(%x: !relax.tensor<*>) -> (!relax.tensor<[n, 4]>, !relax.tensor<[n, 4], f32>) {
  %0 = relax.match_cast %x : (!relax.tensor<*>) -> !relax.tensor<rank 2, f32>
  %1 = relax.match_cast %0 : (!relax.tensor<rank 2, f32>) -> !relax.tensor<[n, 4]>
  %2 = relax.match_cast %x : (!relax.tensor<*>) -> !relax.tensor<[n, 4], f32>
  return %1, %2 : !relax.tensor<[n, 4]>, !relax.tensor<[n, 4], f32>
}

// -----

// The first cast binds n, and the second checks it.
// CHECK:      @negative_two_checks(
// CHECK-NEXT:   relax.match_cast
// CHECK-NEXT:   relax.match_cast
// CHECK-NEXT:   relax.shape values = [2]
func.func @negative_two_checks(%x: !relax.tensor<rank 1, f32>) -> !relax.shape<[n]> {
  %0 = relax.match_cast %x : (!relax.tensor<rank 1, f32>) -> !relax.tensor<[n], f32>
  %1 = relax.match_cast %0 : (!relax.tensor<[n], f32>) -> !relax.tensor<[2], f32>
  %2 = relax.shape values = [n] : () -> !relax.shape<[n]>
  return %2 : !relax.shape<[n]>
}

// -----

// CHECK:      @moves(
// CHECK-NEXT:   %[[GPU:.*]] = relax.to_vdevice %x, dst_vdevice = "cuda:1"
// CHECK-NEXT:   %[[SHARED:.*]] = relax.to_vdevice %x, dst_vdevice = "llvm:0:shared"
// CHECK-NEXT:   %[[NOWHERE:.*]] = relax.match_cast %x
// CHECK-NEXT:   return %[[GPU]], %x, %[[SHARED]], %[[NOWHERE]]
!cpu = !relax.tensor<[n], f32, "llvm:0">
!gpu0 = !relax.tensor<[n], f32, "cuda:0">
!gpu1 = !relax.tensor<[n], f32, "cuda:1">
!shared = !relax.tensor<[n], f32, "llvm:0:shared">
func.func @moves(%x: !cpu) -> (!gpu1, !cpu, !shared, !relax.tensor<[n], f32>) {
  %0 = relax.to_vdevice %x, dst_vdevice = "cuda:0" : (!cpu) -> !gpu0
  %1 = relax.to_vdevice %0, dst_vdevice = "cuda:1" : (!gpu0) -> !gpu1
  %2 = relax.to_vdevice %x, dst_vdevice = "cuda:0" : (!cpu) -> !gpu0
  %3 = relax.to_vdevice %2, dst_vdevice = "llvm:0" : (!gpu0) -> !cpu
  %4 = relax.to_vdevice %x, dst_vdevice = "llvm:0:shared" : (!cpu) -> !shared
  %5 = relax.match_cast %x : (!cpu) -> !relax.tensor<[n], f32>
  return %1, %3, %4, %5 : !gpu1, !cpu, !shared, !relax.tensor<[n], f32>
}

// -----

// CHECK:      !tuple0 = !relax.tuple<!relax.shape<[n, 3]>, !relax.shape<rank 2>>
// CHECK:      @shapes_and_fields(
// CHECK-NEXT:   %[[KNOWN:.*]] = relax.shape values = [n, 3]
// CHECK-NEXT:   %[[OPEN:.*]] = relax.shape_of %y
// CHECK-NEXT:   %[[T:.*]] = relax.tuple %[[KNOWN]], %[[OPEN]]
// CHECK-NEXT:   %[[P:.*]] = relax.tuple_get_item %pair
// CHECK-NEXT:   return %[[T]], %[[OPEN]], %[[P]]
!known = !relax.shape<[n, 3]>
!open = !relax.shape<rank 2>
!pair = !relax.tuple<!known, !open>
func.func @shapes_and_fields(%x: !relax.tensor<[n, 3], f32>, %y: !relax.tensor<rank 2>, %pair: !pair) -> (!pair, !open, !known) {
  %0 = relax.shape_of %x : (!relax.tensor<[n, 3], f32>) -> !known
  %1 = relax.shape_of %y : (!relax.tensor<rank 2>) -> !open
  %2 = relax.tuple %0, %1 : (!known, !open) -> !pair
  %3 = relax.tuple_get_item %2, index = 1 : (!pair) -> !open
  %4 = relax.tuple_get_item %pair, index = 0 : (!pair) -> !known
  return %2, %3, %4 : !pair, !open, !known
}

// -----

// CHECK:      @caller(
// CHECK-NEXT:   relax.call %x, callee = "callee"
// CHECK:      private @callee(%x: !tensor0) -> !tensor0
func.func @caller(%x: !relax.tensor<[n], f32>) -> !relax.tensor<*> {
  %0 = func.call @callee(%x) : (!relax.tensor<[n], f32>) -> !relax.tensor<*>
  return %0 : !relax.tensor<*>
}
func.func private @callee(%x: !relax.tensor<[n], f32>) -> !relax.tensor<*> {
  %0 = relax.match_cast %x : (!relax.tensor<[n], f32>) -> !relax.tensor<*>
  return %0 : !relax.tensor<*>
}

// -----

// The first cast proves what the second one asks.
// CHECK:      @proved_before(
// CHECK-NEXT:   relax.match_cast %x
// CHECK-NEXT:   return %z
func.func @proved_before(%x: !relax.tensor<[n]>, %y: !relax.tensor<[m]>, %z: !relax.tensor<[2 * m]>) -> !relax.tensor<[n + m]> {
  %0 = relax.match_cast %x : (!relax.tensor<[n]>) -> !relax.tensor<[m]>
  %1 = relax.match_cast %z : (!relax.tensor<[2 * m]>) -> !relax.tensor<[n + m]>
  return %1 : !relax.tensor<[n + m]>
}

// -----

// Each call has a k of its own, so the second cast compares two sizes.
// CHECK:      @negative_symbol_of_the_callee(
// CHECK:        func.call
// CHECK-NEXT:   relax.match_cast
// CHECK-NEXT:   func.call
// CHECK-NEXT:   relax.match_cast
!any = !relax.tensor<rank 1, f32>
!k = !relax.tensor<[k], f32>
func.func @negative_symbol_of_the_callee(%x: !any, %y: !any) -> !k {
  %0 = func.call @measure(%x) : (!any) -> !k
  %1 = relax.match_cast %0 : (!k) -> !k
  %2 = func.call @measure(%y) : (!any) -> !k
  %3 = relax.match_cast %2 : (!k) -> !k
  return %3 : !k
}
func.func private @measure(%x: !any) -> !k {
  %0 = relax.match_cast %x : (!any) -> !k
  return %0 : !k
}

// -----

// CHECK:      @signed_zeros(
// CHECK-NEXT:   %[[PLUS:.*]] = relax.prim_value value = 0.0
// CHECK-NEXT:   %[[MINUS:.*]] = relax.prim_value value = -0.0
// CHECK-NEXT:   return %[[PLUS]], %[[MINUS]], %[[PLUS]]
!p = !relax.prim<f64>
func.func @signed_zeros() -> (!p, !p, !p) {
  %0 = relax.prim_value value = 0.0 : () -> !p
  %1 = relax.prim_value value = -0.0 : () -> !p
  %2 = relax.prim_value value = 0.0 : () -> !p
  return %0, %1, %2 : !p, !p, !p
}

// -----

// CHECK:      @user_after_the_cast(%x: !tensor0, %y: !tensor1) -> !tensor0
// CHECK:        relax.add {{.*}} -> !tensor0
func.func @user_after_the_cast(%x: !relax.tensor<[n], f32>, %y: !relax.tensor<[m], f32>) -> !relax.tensor<[m], f32> {
  %0 = relax.match_cast %x : (!relax.tensor<[n], f32>) -> !relax.tensor<[m], f32>
  %1 = relax.add %0, %y : (!relax.tensor<[m], f32>, !relax.tensor<[m], f32>) -> !relax.tensor<[m], f32>
  return %1 : !relax.tensor<[m], f32>
}
