// RUN: edgeir-opt %s -p 'tfl-set-input-shape{shapes=1x8x8x2}' --split-input-file \
// RUN:   --verify-diagnostics | filecheck %s

// The -1 is not where the image goes.
// CHECK-LABEL: func.func @flatten(
// CHECK-SAME:    -> tensor<1x128xf32>
// CHECK-NEXT:    dense<[-1, 128]>
func.func @flatten(%x: tensor<1x4x4x2xf32>) -> tensor<1x32xf32> {
  %s = "tfl.pseudo_const"() {value = dense<[-1, 32]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tfl.reshape"(%x, %s) : (tensor<1x4x4x2xf32>, tensor<2xi32>) -> tensor<1x32xf32>
  return %0 : tensor<1x32xf32>
}

// -----

// CHECK-LABEL: func.func @last_row(
// CHECK:         dense<[0, 7, 0, 0]>
// CHECK:         dense<[1, 1, 8, 2]>
func.func @last_row(%x: tensor<1x4x4x2xf32>) -> tensor<1x1x4x2xf32> {
  %b = "tfl.pseudo_const"() {value = dense<[0, 3, 0, 0]> : tensor<4xi32>} : () -> tensor<4xi32>
  %s = "tfl.pseudo_const"() {value = dense<[1, 1, 4, 2]> : tensor<4xi32>} : () -> tensor<4xi32>
  // expected-warning @+1 {{'tfl.slice' op is taken to mean the last 1 on axis 1}}
  %0 = "tfl.slice"(%x, %b, %s) : (tensor<1x4x4x2xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x1x4x2xf32>
  return %0 : tensor<1x1x4x2xf32>
}

// -----

// CHECK-LABEL: func.func @inner_rows(
// CHECK-SAME:    -> tensor<1x2x8x2xf32>
func.func @inner_rows(%x: tensor<1x4x4x2xf32>) -> tensor<1x2x4x2xf32> {
  %b = "tfl.pseudo_const"() {value = dense<[0, 1, 0, 0]> : tensor<4xi32>} : () -> tensor<4xi32>
  %s = "tfl.pseudo_const"() {value = dense<[1, 2, 4, 2]> : tensor<4xi32>} : () -> tensor<4xi32>
  // expected-warning @+1 {{'tfl.slice' op keeps its bounds on axis 1, whose size was 4}}
  %0 = "tfl.slice"(%x, %b, %s) : (tensor<1x4x4x2xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x2x4x2xf32>
  return %0 : tensor<1x2x4x2xf32>
}

// -----

// CHECK-LABEL: func.func @fixed_resize(
// CHECK-SAME:    -> tensor<1x3x3x2xf32>
func.func @fixed_resize(%x: tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf32> {
  %s = "tfl.pseudo_const"() {value = dense<3> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-warning @+1 {{'tfl.resize_bilinear' op still resizes to [3, 3]}}
  %0 = "tfl.resize_bilinear"(%x, %s) : (tensor<1x4x4x2xf32>, tensor<2xi32>) -> tensor<1x3x3x2xf32>
  return %0 : tensor<1x3x3x2xf32>
}

// -----

// A window that is smaller than the image stays.
// CHECK-LABEL: func.func @local_pool(
// CHECK-SAME:    -> tensor<1x7x7x2xf32>
func.func @local_pool(%x: tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf32> {
  %0 = "tfl.average_pool_2d"(%x) {filter_height = 2 : i32, filter_width = 2 : i32, padding = "VALID"} : (tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf32>
  return %0 : tensor<1x3x3x2xf32>
}

// -----

// The model says that it takes any batch, but its reshape does not.
// CHECK-LABEL: func.func @false_promise(
// CHECK-SAME:    -> tensor<1x128xf32>
func.func @false_promise(%x: tensor<?x8x8x2xf32> {edgeir.tensor = {default_shape = [2, 8, 8, 2]}}) -> tensor<2x128xf32> {
  %s = "tfl.pseudo_const"() {value = dense<[2, 128]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tfl.reshape"(%x, %s) : (tensor<?x8x8x2xf32>, tensor<2xi32>) -> tensor<2x128xf32>
  return %0 : tensor<2x128xf32>
}

// -----

func.func @windows(%x: tensor<1x4x4x2xf32>) -> tensor<2x2x8xf32> {
  %s = "tfl.pseudo_const"() {value = dense<[2, 2, 8]> : tensor<3xi32>} : () -> tensor<3xi32>
  // expected-error @+1 {{'tfl.reshape' op made [2, 2, 8] of [1, 4, 4, 2], which does not tell what to make of [1, 8, 8, 2]}}
  %0 = "tfl.reshape"(%x, %s) : (tensor<1x4x4x2xf32>, tensor<3xi32>) -> tensor<2x2x8xf32>
  return %0 : tensor<2x2x8xf32>
}

// -----

// The kernel would run, and give four rows.
func.func @dense(%x: tensor<1x4x4x2xf32>) -> tensor<1x3xf32> {
  %w = "tfl.pseudo_const"() {value = dense<1.0> : tensor<3x32xf32>} : () -> tensor<3x32xf32>
  // expected-error @+1 {{'tfl.fully_connected' op has weights for 32 features, and cannot take 128}}
  %0 = "tfl.fully_connected"(%x, %w) : (tensor<1x4x4x2xf32>, tensor<3x32xf32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}

// -----

// The kernel would run, in two groups.
func.func @channels(%x: tensor<1x8x8x1xf32>) -> tensor<1x8x8x4xf32> {
  %w = "tfl.pseudo_const"() {value = dense<1.0> : tensor<4x1x1x1xf32>} : () -> tensor<4x1x1x1xf32>
  // expected-error @+1 {{'tfl.conv_2d' op has weights for 1 channels, and cannot take 2}}
  %0 = "tfl.conv_2d"(%x, %w) {padding = "SAME"} : (tensor<1x8x8x1xf32>, tensor<4x1x1x1xf32>) -> tensor<1x8x8x4xf32>
  return %0 : tensor<1x8x8x4xf32>
}

// -----

func.func @positions(%x: tensor<1x8x2x2xf32>) -> tensor<1x8x2x2xf32> {
  %w = "tfl.pseudo_const"() {value = dense<[[1.0], [2.0]]> : tensor<2x1xf32>} : () -> tensor<2x1xf32>
  // expected-error @+1 {{'tfl.add' op has weights for 2 positions on axis 2, and cannot take 8}}
  %0 = tfl.add(%x, %w) : (tensor<1x8x2x2xf32>, tensor<2x1xf32>) -> tensor<1x8x2x2xf32>
  return %0 : tensor<1x8x2x2xf32>
}

// -----

func.func @index(%x: tensor<1x12x8x2xf32>) -> tensor<1x8x2xf32> {
  %i = "tfl.pseudo_const"() {value = dense<10> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{'tfl.gather' op reads position 10 of an axis of size 8}}
  %0 = "tfl.gather"(%x, %i) {axis = 1 : i32} : (tensor<1x12x8x2xf32>, tensor<i32>) -> tensor<1x8x2xf32>
  return %0 : tensor<1x8x2xf32>
}

// -----

func.func @too_small(%x: tensor<1x9x9x2xf32>) -> tensor<1x1x1x2xf32> {
  // expected-error @+1 {{'tfl.max_pool_2d' op would give an empty result}}
  %0 = "tfl.max_pool_2d"(%x) {filter_height = 9 : i32, filter_width = 9 : i32, padding = "VALID"} : (tensor<1x9x9x2xf32>) -> tensor<1x1x1x2xf32>
  return %0 : tensor<1x1x1x2xf32>
}

// -----

func.func @custom(%x: tensor<1x4x4x2xf32>) -> tensor<3xf32> {
  // expected-error @+1 {{'tfl.custom' op has no shape rule for 'Mine', so it cannot take [1, 8, 8, 2] for [1, 4, 4, 2]}}
  %0 = "tfl.custom"(%x) {custom_code = "Mine"} : (tensor<1x4x4x2xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
