// RUN: edgeir-opt %s --split-input-file --allow-unregistered-dialect -p dce --verify-numerics --no-numerics-strict | filecheck %s

// CHECK-LABEL: func.func @chain(
// CHECK-NEXT:    return
func.func @chain(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tfl.abs"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %x : tensor<2xf32>
}

// -----

// What writes, or may, stays. An unused read goes.
// CHECK-LABEL: func.func @effects(
// CHECK-NEXT:    "tfl.var_handle"
// CHECK-NEXT:    "tfl.assign_variable"
// CHECK-NEXT:    "tfl.custom"
// CHECK-NEXT:    "other.op"
// CHECK-NEXT:    return
func.func @effects(%x: tensor<2xf32>) {
  %v = "tfl.var_handle"() <{shared_name = "v"}> : () -> tensor<*x!tf_type.resource>
  "tfl.assign_variable"(%v, %x) : (tensor<*x!tf_type.resource>, tensor<2xf32>) -> ()
  %0 = "tfl.read_variable"(%v) : (tensor<*x!tf_type.resource>) -> tensor<2xf32>
  %1 = "tfl.custom"(%x) <{custom_code = "Log", custom_option = #tfl<const_bytes : "">}> : (tensor<2xf32>) -> tensor<2xf32>
  %2 = "other.op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return
}
