builtin.module {
  func.func @main(%c: tensor<i1>, %x: tensor<1x2x2x1xf32>, %z: tensor<1xf32>, %i: tensor<1xi8>, %m: tensor<1xi32>, %a: tensor<1x2x2xf32>, %b: tensor<2xi1>, %s: tensor<f32>) {
    %k = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %0 = tosa.clamp %x {max_val = 1.000000e+00 : f32, min_val = 0.000000e+00 : f32, nan_mode = #tosa.nan_mode<IGNORE>, note = "kept"} : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
    %1 = tosa.rescale %i, %m, %i, %i, %i {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
    %2 = tosa.add %i, %i : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
    %3 = tosa.sub %z, %z : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    %4 = tosa.mul %i, %i, %k : (tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
    %5 = tosa.sin %z : (tensor<1xf32>) -> tensor<1xf32>
    %6 = tosa.cos %z : (tensor<1xf32>) -> tensor<1xf32>
    %7 = tosa.reciprocal %m : (tensor<1xi32>) -> tensor<1xi32>
    %8 = tosa.matmul %a, %a, %s, %s : (tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<f32>, tensor<f32>) -> tensor<1x2x2xf32>
    %9 = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
    %10 = tosa.avg_pool2d %x, %z, %z {acc_type = f32, kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
    %11 = tosa.concat %z, %z {axis = 0 : i32} : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
    %12 = tosa.reduce_max %z {axis = 0 : i32, nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<1xf32>) -> tensor<1xf32>
    %13 = tosa.reduce_min %z {axis = 0 : i32} : (tensor<1xf32>) -> tensor<1xf32>
    %14 = tosa.reduce_sum %z {axis = 0 : i32} : (tensor<1xf32>) -> tensor<1xf32>
    %15 = tosa.reduce_product %z {axis = 0 : i32} : (tensor<1xf32>) -> tensor<1xf32>
    %16 = tosa.reduce_all %b {axis = 0 : i32} : (tensor<2xi1>) -> tensor<1xi1>
    %17 = tosa.reduce_any %b {axis = 0 : i32} : (tensor<2xi1>) -> tensor<1xi1>
    %18 = tosa.cond_if %c : tensor<i1> -> tensor<1xf32> {
      tosa.yield %z : tensor<1xf32>
    } else {
      tosa.yield %z : tensor<1xf32>
    } {note}
    %19, %20 = tosa.cond_if %c : tensor<i1> -> (tensor<1xf32>, tensor<1xf32>) {
      tosa.yield %z, %z : tensor<1xf32>, tensor<1xf32>
    } else {
      tosa.yield %z, %z : tensor<1xf32>, tensor<1xf32>
    }
    tosa.cond_if %c : tensor<i1> -> () {
      tosa.yield :
    } else {
      tosa.yield :
    }
    func.return
  }
}
