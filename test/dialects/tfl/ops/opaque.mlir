// RUN: %roundtrip

// CHECK-LABEL: func.func @carriers(
func.func @carriers(%x: tensor<2xf32>, %absent: none) {
  // CHECK: "tfl.custom"({{.*}}) <{custom_code = "Mine", custom_option = #tfl<const_bytes : "0x00FF">}> :
  %0:2 = "tfl.custom"(%x, %absent) <{custom_code = "Mine", custom_option = #tfl<const_bytes : "0x00FF">}> : (tensor<2xf32>, none) -> (tensor<2xf32>, tensor<i32>)
  // CHECK: "tfl.builtin"({{.*}}) <{code = "STABLEHLO_CONCATENATE", options = {dimension = 0 : i64}}> :
  %1 = "tfl.builtin"(%x, %x) <{code = "STABLEHLO_CONCATENATE", options = {dimension = 0 : i64}}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return
}

// CHECK-LABEL: func.func @other_spellings(
func.func @other_spellings() {
  // CHECK: #tfl<const_bytes : "0x">
  "tfl.custom"() {custom_code = "Mine", custom_option = #tfl<const_bytes: "">} : () -> ()
  // CHECK: #tfl<const_bytes : "0x6162FF">
  "tfl.custom"() {custom_code = "Mine", custom_option = #tfl<const_bytes : "ab\FF">} : () -> ()
  return
}

// CHECK-LABEL: func.func @text_only(
func.func @text_only(%q: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // CHECK: #tfl.external_buffer<group_name = "w\22.bin", offset = 64, length = 8, packing = "">
  %0 = "tfl.external_const"() <{external_buffer = #tfl.external_buffer<group_name = "w\".bin", offset = 64, length = 8, packing = "">}> : () -> tensor<2xf32>
  // CHECK: "tfl.external_const"() <{buffer_index = 3 : i32}>
  %1 = "tfl.external_const"() {buffer_index = 3 : i32} : () -> tensor<2xf32>
  // CHECK: "tfl.NumericVerify"({{.*}}) <{log_if_failed = true, tolerance = 2.000000e+00 : f32}>
  %2 = "tfl.NumericVerify"(%q, %0) {log_if_failed = true, tolerance = 2.0 : f32} : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2xf32>) -> tensor<2xf32>
  return
}
