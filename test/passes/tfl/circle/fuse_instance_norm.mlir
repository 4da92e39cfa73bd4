// RUN: edgeir-opt %s -p circle-fuse-instance-norm --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @centered(
// CHECK-NOT:     tfl.mean
// CHECK:         "circle.instance_norm"(%x,
// CHECK-SAME:    epsilon = 2.500000e-01
// CHECK-NEXT:    return
func.func @centered(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %d = "tfl.sub"(%x, %mean) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %p = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.pow"(%d, %p) : (tensor<2x3x5x4xf32>, tensor<f32>) -> tensor<2x3x5x4xf32>
  %var = "tfl.mean"(%sq, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x1x1x4xf32>, tensor<f32>) -> tensor<2x1x1x4xf32>
  %root = "tfl.sqrt"(%sum) : (tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %norm = "tfl.div"(%d, %root) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @rank_3(
// CHECK:         "circle.instance_norm"(%x,
// CHECK-NEXT:    return
func.func @rank_3(%x: tensor<2x3x5xf32>) -> tensor<2x3x5xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %axes2 = "tfl.pseudo_const"() <{value = dense<[2]> : tensor<1xi32>}> : () -> tensor<1xi32>
  %mean = "tfl.mean"(%x, %axes2) <{keep_dims = true}> : (tensor<2x3x5xf32>, tensor<1xi32>) -> tensor<2x3x1xf32>
  %d = "tfl.sub"(%x, %mean) : (tensor<2x3x5xf32>, tensor<2x3x1xf32>) -> tensor<2x3x5xf32>
  %p = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.pow"(%d, %p) : (tensor<2x3x5xf32>, tensor<f32>) -> tensor<2x3x5xf32>
  %var = "tfl.mean"(%sq, %axes2) <{keep_dims = true}> : (tensor<2x3x5xf32>, tensor<1xi32>) -> tensor<2x3x1xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x3x1xf32>, tensor<f32>) -> tensor<2x3x1xf32>
  %root = "tfl.sqrt"(%sum) : (tensor<2x3x1xf32>) -> tensor<2x3x1xf32>
  %norm = "tfl.div"(%d, %root) : (tensor<2x3x5xf32>, tensor<2x3x1xf32>) -> tensor<2x3x5xf32>
  return %norm : tensor<2x3x5xf32>
}

// The mean stays for its other user.
// CHECK-LABEL: func.func @shared_mean(
// CHECK:         tfl.mean
// CHECK:         "circle.instance_norm"(%x,
// CHECK-NEXT:    return
func.func @shared_mean(%x: tensor<2x3x5x4xf32>) -> (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %d = "tfl.sub"(%x, %mean) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %p = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.pow"(%d, %p) : (tensor<2x3x5x4xf32>, tensor<f32>) -> tensor<2x3x5x4xf32>
  %var = "tfl.mean"(%sq, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x1x1x4xf32>, tensor<f32>) -> tensor<2x1x1x4xf32>
  %root = "tfl.sqrt"(%sum) : (tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %norm = "tfl.div"(%d, %root) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  return %norm, %mean : tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>
}

// CHECK-LABEL: func.func @negative_other_axes(
// CHECK-NOT:     circle.
func.func @negative_other_axes(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %axes23 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes23) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x3x1x1xf32>
  %d = "tfl.sub"(%x, %mean) : (tensor<2x3x5x4xf32>, tensor<2x3x1x1xf32>) -> tensor<2x3x5x4xf32>
  %p = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.pow"(%d, %p) : (tensor<2x3x5x4xf32>, tensor<f32>) -> tensor<2x3x5x4xf32>
  %var = "tfl.mean"(%sq, %axes23) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x3x1x1xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x3x1x1xf32>, tensor<f32>) -> tensor<2x3x1x1xf32>
  %root = "tfl.sqrt"(%sum) : (tensor<2x3x1x1xf32>) -> tensor<2x3x1x1xf32>
  %norm = "tfl.div"(%d, %root) : (tensor<2x3x5x4xf32>, tensor<2x3x1x1xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_variance_over_other_axes(
// CHECK-NOT:     circle.
func.func @negative_variance_over_other_axes(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %d = "tfl.sub"(%x, %mean) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %p = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.pow"(%d, %p) : (tensor<2x3x5x4xf32>, tensor<f32>) -> tensor<2x3x5x4xf32>
  %axes1 = "tfl.pseudo_const"() <{value = dense<[1]> : tensor<1xi32>}> : () -> tensor<1xi32>
  %var = "tfl.mean"(%sq, %axes1) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<1xi32>) -> tensor<2x1x5x4xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x1x5x4xf32>, tensor<f32>) -> tensor<2x1x5x4xf32>
  %root = "tfl.sqrt"(%sum) : (tensor<2x1x5x4xf32>) -> tensor<2x1x5x4xf32>
  %norm = "tfl.div"(%d, %root) : (tensor<2x3x5x4xf32>, tensor<2x1x5x4xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// These means broadcast along H and C, not N and C.
// CHECK-LABEL: func.func @negative_dropped_axes(
// CHECK-NOT:     circle.
func.func @negative_dropped_axes(%x: tensor<3x3x3x3xf32>) -> tensor<3x3x3x3xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = false}> : (tensor<3x3x3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %d = "tfl.sub"(%x, %mean) : (tensor<3x3x3x3xf32>, tensor<3x3xf32>) -> tensor<3x3x3x3xf32>
  %p = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.pow"(%d, %p) : (tensor<3x3x3x3xf32>, tensor<f32>) -> tensor<3x3x3x3xf32>
  %var = "tfl.mean"(%sq, %axes12) <{keep_dims = false}> : (tensor<3x3x3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<3x3xf32>, tensor<f32>) -> tensor<3x3xf32>
  %root = "tfl.sqrt"(%sum) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %norm = "tfl.div"(%d, %root) : (tensor<3x3x3x3xf32>, tensor<3x3xf32>) -> tensor<3x3x3x3xf32>
  return %norm : tensor<3x3x3x3xf32>
}

// CHECK-LABEL: func.func @negative_clamped_difference(
// CHECK-NOT:     circle.
func.func @negative_clamped_difference(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %d = "tfl.sub"(%x, %mean) <{fused_activation_function = "RELU"}> : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %p = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.pow"(%d, %p) : (tensor<2x3x5x4xf32>, tensor<f32>) -> tensor<2x3x5x4xf32>
  %var = "tfl.mean"(%sq, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x1x1x4xf32>, tensor<f32>) -> tensor<2x1x1x4xf32>
  %root = "tfl.sqrt"(%sum) : (tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %norm = "tfl.div"(%d, %root) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_epsilon_outside_the_root(
// CHECK-NOT:     circle.
func.func @negative_epsilon_outside_the_root(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %d = "tfl.sub"(%x, %mean) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %p = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.pow"(%d, %p) : (tensor<2x3x5x4xf32>, tensor<f32>) -> tensor<2x3x5x4xf32>
  %var = "tfl.mean"(%sq, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %std = "tfl.sqrt"(%var) : (tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %root = "tfl.add"(%std, %eps) : (tensor<2x1x1x4xf32>, tensor<f32>) -> tensor<2x1x1x4xf32>
  %norm = "tfl.div"(%d, %root) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_epsilon_for_each_channel(
// CHECK-NOT:     circle.
func.func @negative_epsilon_for_each_channel(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<[0.25, 0.5, 0.75, 1.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %d = "tfl.sub"(%x, %mean) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %p = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.pow"(%d, %p) : (tensor<2x3x5x4xf32>, tensor<f32>) -> tensor<2x3x5x4xf32>
  %var = "tfl.mean"(%sq, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x1x1x4xf32>, tensor<4xf32>) -> tensor<2x1x1x4xf32>
  %root = "tfl.sqrt"(%sum) : (tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %norm = "tfl.div"(%d, %root) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_epsilon_raises_the_rank(
// CHECK-NOT:     circle.
func.func @negative_epsilon_raises_the_rank(%x: tensor<2x3x5x4xf32>) -> tensor<1x2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<1x1x1x1x1xf32>}> : () -> tensor<1x1x1x1x1xf32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %d = "tfl.sub"(%x, %mean) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %p = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.pow"(%d, %p) : (tensor<2x3x5x4xf32>, tensor<f32>) -> tensor<2x3x5x4xf32>
  %var = "tfl.mean"(%sq, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x1x1x4xf32>, tensor<1x1x1x1x1xf32>) -> tensor<1x2x1x1x4xf32>
  %root = "tfl.sqrt"(%sum) : (tensor<1x2x1x1x4xf32>) -> tensor<1x2x1x1x4xf32>
  %norm = "tfl.div"(%d, %root) : (tensor<2x3x5x4xf32>, tensor<1x2x1x1x4xf32>) -> tensor<1x2x3x5x4xf32>
  return %norm : tensor<1x2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_fourth_power(
// CHECK-NOT:     circle.
func.func @negative_fourth_power(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %d = "tfl.sub"(%x, %mean) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %p = "tfl.pseudo_const"() <{value = dense<4.0> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.pow"(%d, %p) : (tensor<2x3x5x4xf32>, tensor<f32>) -> tensor<2x3x5x4xf32>
  %var = "tfl.mean"(%sq, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x1x1x4xf32>, tensor<f32>) -> tensor<2x1x1x4xf32>
  %root = "tfl.sqrt"(%sum) : (tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %norm = "tfl.div"(%d, %root) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_variance_of_another(
// CHECK-NOT:     circle.
func.func @negative_variance_of_another(%x: tensor<2x3x5x4xf32>, %y: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %d = "tfl.sub"(%x, %mean) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %sq = "tfl.squared_difference"(%y, %mean) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %var = "tfl.mean"(%sq, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x1x1x4xf32>, tensor<f32>) -> tensor<2x1x1x4xf32>
  %root = "tfl.sqrt"(%sum) : (tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %norm = "tfl.div"(%d, %root) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_no_clamp(
// CHECK-NOT:     circle.
func.func @negative_no_clamp(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %d = "tfl.sub"(%x, %mean) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %p = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.pow"(%d, %p) : (tensor<2x3x5x4xf32>, tensor<f32>) -> tensor<2x3x5x4xf32>
  %var = "tfl.mean"(%sq, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x1x1x4xf32>, tensor<f32>) -> tensor<2x1x1x4xf32>
  %root = "tfl.sqrt"(%sum) : (tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %norm = "tfl.div"(%d, %root) <{fused_activation_function = "TANH"}> : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @affine(
// CHECK:         %[[G:[0-9]+]] = {{.*}}dense<[1.0{{.*}}, 2.0{{.*}}> : tensor<4xf32>
// CHECK:         %[[B:[0-9]+]] = {{.*}}dense<[5.0{{.*}}, -1.0{{.*}}> : tensor<4xf32>
// CHECK:         "circle.instance_norm"(%x, %[[G]], %[[B]])
// CHECK-SAME:    "RELU"
// CHECK-NEXT:    return
func.func @affine(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %gamma = "tfl.pseudo_const"() <{value = dense<[[[[1.0, 2.0, -3.0, 0.5]]]]> : tensor<1x1x1x4xf32>}> : () -> tensor<1x1x1x4xf32>
  %beta = "tfl.pseudo_const"() <{value = dense<[0.5, -1.0, 2.0, 4.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sq = "tfl.squared_difference"(%x, %mean) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %var = "tfl.mean"(%sq, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x1x1x4xf32>, tensor<f32>) -> tensor<2x1x1x4xf32>
  %root = "tfl.rsqrt"(%sum) : (tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %g = "tfl.mul"(%root, %gamma) : (tensor<2x1x1x4xf32>, tensor<1x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %xg = "tfl.mul"(%x, %g) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %mg = "tfl.mul"(%mean, %g) : (tensor<2x1x1x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %shift = "tfl.sub"(%beta, %mg) : (tensor<4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %norm = "tfl.add"(%xg, %shift) <{fused_activation_function = "RELU"}> : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_gamma_along_h(
// CHECK-NOT:     circle.
func.func @negative_gamma_along_h(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %gamma = "tfl.pseudo_const"() <{value = dense<[[[1.0]], [[2.0]], [[-3.0]]]> : tensor<3x1x1xf32>}> : () -> tensor<3x1x1xf32>
  %beta = "tfl.pseudo_const"() <{value = dense<[0.5, -1.0, 2.0, 4.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sq = "tfl.squared_difference"(%x, %mean) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %var = "tfl.mean"(%sq, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x1x1x4xf32>, tensor<f32>) -> tensor<2x1x1x4xf32>
  %root = "tfl.rsqrt"(%sum) : (tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %g = "tfl.mul"(%root, %gamma) : (tensor<2x1x1x4xf32>, tensor<3x1x1xf32>) -> tensor<2x3x1x4xf32>
  %xg = "tfl.mul"(%x, %g) : (tensor<2x3x5x4xf32>, tensor<2x3x1x4xf32>) -> tensor<2x3x5x4xf32>
  %mg = "tfl.mul"(%mean, %g) : (tensor<2x1x1x4xf32>, tensor<2x3x1x4xf32>) -> tensor<2x3x1x4xf32>
  %shift = "tfl.sub"(%beta, %mg) : (tensor<4xf32>, tensor<2x3x1x4xf32>) -> tensor<2x3x1x4xf32>
  %norm = "tfl.add"(%xg, %shift) <{fused_activation_function = "RELU"}> : (tensor<2x3x5x4xf32>, tensor<2x3x1x4xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_beta_raises_the_rank(
// CHECK-NOT:     circle.
func.func @negative_beta_raises_the_rank(%x: tensor<2x3x5x4xf32>) -> tensor<1x2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %gamma = "tfl.pseudo_const"() <{value = dense<[[[[1.0, 2.0, -3.0, 0.5]]]]> : tensor<1x1x1x4xf32>}> : () -> tensor<1x1x1x4xf32>
  %beta = "tfl.pseudo_const"() <{value = dense<[[[[[0.5, -1.0, 2.0, 4.0]]]]]> : tensor<1x1x1x1x4xf32>}> : () -> tensor<1x1x1x1x4xf32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sq = "tfl.squared_difference"(%x, %mean) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %var = "tfl.mean"(%sq, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x1x1x4xf32>, tensor<f32>) -> tensor<2x1x1x4xf32>
  %root = "tfl.rsqrt"(%sum) : (tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %g = "tfl.mul"(%root, %gamma) : (tensor<2x1x1x4xf32>, tensor<1x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %xg = "tfl.mul"(%x, %g) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %mg = "tfl.mul"(%mean, %g) : (tensor<2x1x1x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %shift = "tfl.sub"(%beta, %mg) : (tensor<1x1x1x1x4xf32>, tensor<2x1x1x4xf32>) -> tensor<1x2x1x1x4xf32>
  %norm = "tfl.add"(%xg, %shift) <{fused_activation_function = "RELU"}> : (tensor<2x3x5x4xf32>, tensor<1x2x1x1x4xf32>) -> tensor<1x2x3x5x4xf32>
  return %norm : tensor<1x2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_mean_with_another_scale(
// CHECK-NOT:     circle.
func.func @negative_mean_with_another_scale(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %gamma = "tfl.pseudo_const"() <{value = dense<[[[[1.0, 2.0, -3.0, 0.5]]]]> : tensor<1x1x1x4xf32>}> : () -> tensor<1x1x1x4xf32>
  %beta = "tfl.pseudo_const"() <{value = dense<[0.5, -1.0, 2.0, 4.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sq = "tfl.squared_difference"(%x, %mean) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %var = "tfl.mean"(%sq, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x1x1x4xf32>, tensor<f32>) -> tensor<2x1x1x4xf32>
  %root = "tfl.rsqrt"(%sum) : (tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %g = "tfl.mul"(%root, %gamma) : (tensor<2x1x1x4xf32>, tensor<1x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %xg = "tfl.mul"(%x, %g) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %mg = "tfl.mul"(%mean, %root) : (tensor<2x1x1x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %shift = "tfl.sub"(%beta, %mg) : (tensor<4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %norm = "tfl.add"(%xg, %shift) <{fused_activation_function = "RELU"}> : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_clamped_scale(
// CHECK-NOT:     circle.
func.func @negative_clamped_scale(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %gamma = "tfl.pseudo_const"() <{value = dense<[[[[1.0, 2.0, -3.0, 0.5]]]]> : tensor<1x1x1x4xf32>}> : () -> tensor<1x1x1x4xf32>
  %beta = "tfl.pseudo_const"() <{value = dense<[0.5, -1.0, 2.0, 4.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %axes12 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %mean = "tfl.mean"(%x, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sq = "tfl.squared_difference"(%x, %mean) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %var = "tfl.mean"(%sq, %axes12) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %sum = "tfl.add"(%var, %eps) : (tensor<2x1x1x4xf32>, tensor<f32>) -> tensor<2x1x1x4xf32>
  %root = "tfl.rsqrt"(%sum) : (tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %g = "tfl.mul"(%root, %gamma) <{fused_activation_function = "RELU"}> : (tensor<2x1x1x4xf32>, tensor<1x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %xg = "tfl.mul"(%x, %g) : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  %mg = "tfl.mul"(%mean, %g) : (tensor<2x1x1x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %shift = "tfl.sub"(%beta, %mg) : (tensor<4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x1x1x4xf32>
  %norm = "tfl.add"(%xg, %shift) <{fused_activation_function = "RELU"}> : (tensor<2x3x5x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @scale(
// CHECK:         dense<[2.000000e+00, 4.0
// CHECK:         dense<[1.000000e+00, 2.0
// CHECK:         "circle.instance_norm"(%x,
// CHECK-NEXT:    return
func.func @scale(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %gamma = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %beta = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %norm = "circle.instance_norm"(%x, %gamma, %beta) <{epsilon = 0.25 : f32}> : (tensor<2x3x5x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x5x4xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[1.0, 2.0, -3.0, 0.5]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %y = "tfl.mul"(%norm, %c) : (tensor<2x3x5x4xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  return %y : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @shift(
// CHECK:         dense<[2.000000e+00, 3.0
// CHECK:         "circle.instance_norm"(%x,
// CHECK-SAME:    "RELU6"
// CHECK-NEXT:    return
func.func @shift(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %gamma = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %beta = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %norm = "circle.instance_norm"(%x, %gamma, %beta) <{epsilon = 0.25 : f32}> : (tensor<2x3x5x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x5x4xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[1.0, 2.0, -3.0, 0.5]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %y = "tfl.add"(%norm, %c) <{fused_activation_function = "RELU6"}> : (tensor<2x3x5x4xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  return %y : tensor<2x3x5x4xf32>
}

// At rank 3 the last axis is not that of the channels.
// CHECK-LABEL: func.func @negative_scale_along_w(
// CHECK:         tfl.mul
func.func @negative_scale_along_w(%x: tensor<2x4x4xf32>) -> tensor<2x4x4xf32> {
  %gamma = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %beta = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %norm = "circle.instance_norm"(%x, %gamma, %beta) <{epsilon = 0.25 : f32}> : (tensor<2x4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x4x4xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[1.0, 2.0, -3.0, 0.5]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %y = "tfl.mul"(%norm, %c) : (tensor<2x4x4xf32>, tensor<4xf32>) -> tensor<2x4x4xf32>
  return %y : tensor<2x4x4xf32>
}

// CHECK-LABEL: func.func @negative_scale_adds_channels(
// CHECK:         tfl.mul
func.func @negative_scale_adds_channels(%x: tensor<2x3x5x1xf32>) -> tensor<2x3x5x4xf32> {
  %gamma = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %beta = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %norm = "circle.instance_norm"(%x, %gamma, %beta) <{epsilon = 0.25 : f32}> : (tensor<2x3x5x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x5x1xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[1.0, 2.0, -3.0, 0.5]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %y = "tfl.mul"(%norm, %c) : (tensor<2x3x5x1xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  return %y : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_infinite_scale(
// CHECK:         tfl.mul
func.func @negative_infinite_scale(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %gamma = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %beta = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %norm = "circle.instance_norm"(%x, %gamma, %beta) <{epsilon = 0.25 : f32}> : (tensor<2x3x5x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x5x4xf32>
  %c = "tfl.pseudo_const"() <{value = dense<0x7F800000> : tensor<f32>}> : () -> tensor<f32>
  %y = "tfl.mul"(%norm, %c) : (tensor<2x3x5x4xf32>, tensor<f32>) -> tensor<2x3x5x4xf32>
  return %y : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_scale_after_a_clamp(
// CHECK:         tfl.mul
func.func @negative_scale_after_a_clamp(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %gamma = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %beta = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %norm = "circle.instance_norm"(%x, %gamma, %beta) <{epsilon = 0.25 : f32, fused_activation_function = "RELU"}> : (tensor<2x3x5x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x5x4xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[1.0, 2.0, -3.0, 0.5]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %y = "tfl.mul"(%norm, %c) : (tensor<2x3x5x4xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  return %y : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_scale_of_a_shared_norm(
// CHECK:         tfl.mul
func.func @negative_scale_of_a_shared_norm(%x: tensor<2x3x5x4xf32>) -> (tensor<2x3x5x4xf32>, tensor<2x3x5x4xf32>) {
  %gamma = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %beta = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %norm = "circle.instance_norm"(%x, %gamma, %beta) <{epsilon = 0.25 : f32}> : (tensor<2x3x5x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x5x4xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[1.0, 2.0, -3.0, 0.5]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %y = "tfl.mul"(%norm, %c) : (tensor<2x3x5x4xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  return %y, %norm : tensor<2x3x5x4xf32>, tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @activation(
// CHECK:         "circle.instance_norm"(%x,
// CHECK-SAME:    "RELU_N1_TO_1"
// CHECK-NEXT:    return
func.func @activation(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %gamma = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %beta = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %norm = "circle.instance_norm"(%x, %gamma, %beta) <{epsilon = 0.25 : f32}> : (tensor<2x3x5x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x5x4xf32>
  %y = "tfl.relu_n1_to_1"(%norm) : (tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32>
  return %y : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_second_activation(
// CHECK:         tfl.relu
func.func @negative_second_activation(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %gamma = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %beta = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %norm = "circle.instance_norm"(%x, %gamma, %beta) <{epsilon = 0.25 : f32, fused_activation_function = "RELU_N1_TO_1"}> : (tensor<2x3x5x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x5x4xf32>
  %y = "tfl.relu"(%norm) : (tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32>
  return %y : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_activation_of_a_shared_norm(
// CHECK:         tfl.relu
func.func @negative_activation_of_a_shared_norm(%x: tensor<2x3x5x4xf32>) -> (tensor<2x3x5x4xf32>, tensor<2x3x5x4xf32>) {
  %gamma = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %beta = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %norm = "circle.instance_norm"(%x, %gamma, %beta) <{epsilon = 0.25 : f32}> : (tensor<2x3x5x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x5x4xf32>
  %y = "tfl.relu"(%norm) : (tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32>
  return %y, %norm : tensor<2x3x5x4xf32>, tensor<2x3x5x4xf32>
}
