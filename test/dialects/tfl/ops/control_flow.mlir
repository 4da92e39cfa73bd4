// RUN: %roundtrip

!x = tensor<2xf32>
!any = tensor<*xf32>

func.func private @identity(!any) -> !any
func.func private @nothing()

// CHECK-LABEL: func.func @loop(
// CHECK:         "tfl.while"(%x) <{is_stateless = false}> ({
// CHECK-NEXT:    ^{{.*}}(%a: tensor<*xf32>):
// CHECK-NEXT:      "tfl.yield"(%c)
// CHECK-NEXT:    }, {
// CHECK:         }) : (tensor<2xf32>) -> tensor<?xf32>
func.func @loop(%x: !x, %c: tensor<1xi1>) {
  %0 = "tfl.while"(%x) ({
  ^bb0(%a: !any):
    "tfl.yield"(%c) : (tensor<1xi1>) -> ()
  }, {
  ^bb0(%b: !any):
    %1 = func.call @identity(%b) : (!any) -> !any
    "tfl.yield"(%1) : (!any) -> ()
  }) {is_stateless = false} : (!x) -> tensor<?xf32>
  return
}

// CHECK-LABEL: func.func @branches(
func.func @branches(%x: !x, %y: !any, %c: tensor<i1>) {
  // CHECK:      "tfl.if"(%c) ({
  // CHECK-NEXT:   "tfl.yield"(%x)
  // CHECK-NEXT: }, {
  // CHECK-NEXT:   "tfl.yield"(%y)
  %0 = "tfl.if"(%c) ({
    "tfl.yield"(%x) : (!x) -> ()
  }, {
    "tfl.yield"(%y) : (!any) -> ()
  }) : (tensor<i1>) -> !any
  // CHECK: "tf.If"(%c, %x) <{else_branch = @identity, is_stateless = true, then_branch = @identity}>
  %1 = "tf.If"(%c, %x) {else_branch = @identity, is_stateless = true, then_branch = @identity} : (tensor<i1>, !x) -> !x
  return
}

// CHECK-LABEL: func.func @calls(
func.func @calls(%x: !x) {
  // CHECK: "tfl.call_once"() <{session_init_function = "nothing"}>
  "tfl.call_once"() {session_init_function = "nothing"} : () -> ()
  // CHECK: stablehlo.composite "my.op" %x {composite_attributes = {axis = -1 : i64}, decomposition = @identity, version = 2 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  %0 = stablehlo.composite "my.op" %x {composite_attributes = {axis = -1 : i64}, decomposition = @identity, version = 2 : i32} : (!x) -> !x
  // CHECK: stablehlo.composite "my.nothing" {decomposition = @nothing, my.note} : () -> ()
  stablehlo.composite "my.nothing" {decomposition = @nothing, my.note} : () -> ()
  return
}

// CHECK-LABEL: func.func @control_nodes(
func.func @control_nodes(%x: !x) {
  // CHECK-NEXT: %y, %first = tfl.control_node controls "tfl.densify"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %y, %first = tfl.control_node controls "tfl.densify"(%x) : (!x) -> !x
  // CHECK-NEXT: %second = tfl.control_node(%first) controls "tfl.call_once"() <{session_init_function = "nothing"}> : () -> () {my.note}
  %second = tfl.control_node(%first) {
    "tfl.call_once"() {session_init_function = "nothing"} : () -> ()
    "tfl.yield"() : () -> ()
  } {my.note}
  // A tensor's name needs the long form.
  // CHECK-NEXT: %z, %third = tfl.control_node(%first, %second) {
  // CHECK-NEXT:   "tfl.densify"(%y) : (tensor<2xf32>) -> tensor<2xf32> loc("z")
  %z, %third = tfl.control_node(%first, %second) controls "tfl.densify"(%y) : (!x) -> !x loc("z")
  return
}

// CHECK-LABEL: func.func @stats(
func.func @stats(%x: !x) {
  // CHECK: "quantfork.stats"(%x) <{axis = 0 : i64, axisStats = dense<1.000000e+00> : tensor<2x2xf32>, layerStats = dense<[0.000000e+00, 1.000000e+00]> : tensor<2xf32>}>
  %0 = "quantfork.stats"(%x) {axis = 0, axisStats = dense<1.0> : tensor<2x2xf32>, layerStats = dense<[0.0, 1.0]> : tensor<2xf32>} : (!x) -> !x
  return
}
