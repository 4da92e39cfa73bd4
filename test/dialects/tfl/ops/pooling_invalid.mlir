// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @max_pool_2d(%a: tensor<1x2x2x1xf32>) {
  // expected-error @+1 {{'tfl.max_pool_2d' op property 'filter_height' must be a positive i32}}
  %0 = "tfl.max_pool_2d"(%a) <{filter_height = 0 : i32, filter_width = 1 : i32, padding = "VALID"}> : (tensor<1x2x2x1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @reduce_window(%a: tensor<9xf32>, %b: tensor<2xf32>) {
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %c1 = arith.constant dense<[1]> : tensor<1xi32>
  %c2 = arith.constant dense<[1]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.reduce_window' op needs 'init_value' to hold one element}}
  %0 = "tfl.reduce_window"(%a, %b, %c0, %c1, %c2) <{reduce_function = "ADD"}> : (tensor<9xf32>, tensor<2xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @reduce_window(%a: tensor<9xf32>, %b: tensor<i32>) {
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %c1 = arith.constant dense<[1]> : tensor<1xi32>
  %c2 = arith.constant dense<[1]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.reduce_window' op needs 'input' and 'init_value' to have one element type}}
  %0 = "tfl.reduce_window"(%a, %b, %c0, %c1, %c2) <{reduce_function = "ADD"}> : (tensor<9xf32>, tensor<i32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @reduce_window(%a: tensor<9xf32>, %b: tensor<f32>) {
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %c1 = arith.constant dense<[0]> : tensor<1xi32>
  %c2 = arith.constant dense<[1]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.reduce_window' op needs 'window_strides' to be at least 1, but it holds 0}}
  %0 = "tfl.reduce_window"(%a, %b, %c0, %c1, %c2) <{reduce_function = "ADD"}> : (tensor<9xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return
}
