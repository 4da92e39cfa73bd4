// RUN: %roundtrip

func.func @shape(%a: tensor<?x3xf32>) {
  // CHECK: "tfl.shape"(%a) : (tensor<?x3xf32>) -> tensor<2xi32>
  %0 = "tfl.shape"(%a) : (tensor<?x3xf32>) -> tensor<2xi32>
  return
}

func.func @shape_2(%a: tensor<*xf32>) {
  // CHECK: "tfl.shape"(%a) <{out_type = i64}> : (tensor<*xf32>) -> tensor<?xi64>
  %0 = "tfl.shape"(%a) <{out_type = i64}> : (tensor<*xf32>) -> tensor<?xi64>
  return
}

func.func @rank(%a: tensor<*xf32>) {
  // CHECK: "tfl.rank"(%a) : (tensor<*xf32>) -> tensor<i32>
  %0 = "tfl.rank"(%a) : (tensor<*xf32>) -> tensor<i32>
  return
}

func.func @broadcast_args(%a: tensor<2xi32>, %b: tensor<3xi32>) {
  // CHECK: "tfl.broadcast_args"(%a, %b) : (tensor<2xi32>, tensor<3xi32>) -> tensor<3xi32>
  %0 = "tfl.broadcast_args"(%a, %b) : (tensor<2xi32>, tensor<3xi32>) -> tensor<3xi32>
  return
}

func.func @broadcast_to(%a: tensor<3x1xf32>) {
  %c0 = arith.constant dense<[2, 3, 4]> : tensor<3xi32>
  // CHECK: "tfl.broadcast_to"(%a, %{{.*}}) : (tensor<3x1xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  %0 = "tfl.broadcast_to"(%a, %c0) : (tensor<3x1xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return
}

func.func @tile(%a: tensor<2x?xf32>) {
  %c0 = arith.constant dense<[3, 2]> : tensor<2xi32>
  // CHECK: "tfl.tile"(%a, %{{.*}}) : (tensor<2x?xf32>, tensor<2xi32>) -> tensor<6x?xf32>
  %0 = "tfl.tile"(%a, %c0) : (tensor<2x?xf32>, tensor<2xi32>) -> tensor<6x?xf32>
  return
}

func.func @fill(%a: tensor<f32>) {
  %c0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  // CHECK: "tfl.fill"(%{{.*}}, %a) : (tensor<2xi32>, tensor<f32>) -> tensor<2x3xf32>
  %0 = "tfl.fill"(%c0, %a) : (tensor<2xi32>, tensor<f32>) -> tensor<2x3xf32>
  return
}

func.func @range() {
  %c0 = arith.constant dense<9> : tensor<i32>
  %c1 = arith.constant dense<0> : tensor<i32>
  %c2 = arith.constant dense<-2> : tensor<i32>
  // CHECK: "tfl.range"(%{{.*}}, %{{.*}}, %{{.*}}) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<5xi32>
  %0 = "tfl.range"(%c0, %c1, %c2) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<5xi32>
  return
}
