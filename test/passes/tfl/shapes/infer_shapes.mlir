// RUN: edgeir-opt %s -p tfl-infer-shapes --split-input-file --verify-diagnostics | filecheck %s

// Part of a computed shape is known. The computation stays.
// CHECK-LABEL: func.func @computed(
// CHECK-SAME:    -> tensor<?x3x2xf32>
// CHECK:         tfl.shape
func.func @computed(%x: tensor<?x2x3xf32>) -> tensor<*xf32> {
  %order = "tfl.pseudo_const"() {value = dense<[0, 2, 1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %0 = "tfl.shape"(%x) : (tensor<?x2x3xf32>) -> tensor<?xi32>
  %1 = "tfl.gather"(%0, %order) : (tensor<?xi32>, tensor<3xi32>) -> tensor<?xi32>
  %2 = "tfl.reshape"(%x, %1) : (tensor<?x2x3xf32>, tensor<?xi32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// -----

// What no rule knows is kept.
// CHECK-LABEL: func.func @stored(
// CHECK-SAME:    -> tensor<5xf32>
func.func @stored(%x: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tfl.custom"(%x) {custom_code = "Mine"} : (tensor<3xf32>) -> tensor<5xf32>
  %1 = "tfl.abs"(%0) : (tensor<5xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// -----

// An axis that grows from turn to turn stays dynamic.
// CHECK-LABEL: func.func @loop(
// CHECK-SAME:    -> tensor<?x3xf32>
func.func @loop(%x: tensor<1x3xf32>, %go: tensor<i1>) -> tensor<*xf32> {
  %0 = "tfl.while"(%x) ({
  ^bb0(%a: tensor<*xf32>):
    "tfl.yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<*xf32>):
    %1 = "tfl.concatenation"(%a, %a) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    "tfl.yield"(%1) : (tensor<*xf32>) -> ()
  }) : (tensor<1x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// Each shape gets a function of its own, and equal ones share it.
// CHECK-LABEL: func.func @calls(
// CHECK-SAME:    -> (tensor<2xf32>, tensor<3xf32>, tensor<3xf32>)
// CHECK-NEXT:    decomposition = @f_1}
// CHECK-NEXT:    decomposition = @f}
// CHECK-NEXT:    decomposition = @f}
// CHECK:       func.func private @f({{.*}}) -> tensor<3xf32>
// CHECK:       func.func private @f_1({{.*}}) -> tensor<2xf32>
// CHECK-NOT:   func.func private
func.func @calls(%x: tensor<2xf32>, %y: tensor<3xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %0 = stablehlo.composite "test.f" %x {decomposition = @f} : (tensor<2xf32>) -> tensor<?xf32>
  %1 = stablehlo.composite "test.f" %y {decomposition = @f} : (tensor<3xf32>) -> tensor<?xf32>
  %2 = stablehlo.composite "test.f" %y {decomposition = @f} : (tensor<3xf32>) -> tensor<?xf32>
  return %0, %1, %2 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}
func.func private @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "tfl.abs"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func.func @negative_recursive(
// CHECK-SAME:    -> tensor<?xf32>
func.func @negative_recursive(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = func.call @negative_recursive(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func.func @defaults(
// CHECK:         tfl.concatenation{{.*}}default_shape = [10]
func.func @defaults(%x: tensor<?xf32> {edgeir.tensor = {default_shape = [5]}}) -> tensor<?xf32> {
  %0 = "tfl.concatenation"(%x, %x) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

func.func @contradiction(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<?xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<?xf32>
  // expected-error @+1 {{'tfl.add' op cannot broadcast [2] with [3]}}
  %1 = tfl.add(%0, %y) : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
