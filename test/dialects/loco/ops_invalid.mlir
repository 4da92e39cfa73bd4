// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @relu(%a: tensor<*xf32>) {
  // expected-error @+1 {{must be a ranked tensor of floats or integers, or a value of another loco domain}}
  %0 = loco.relu %a : (tensor<*xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @tensor_softmax(%a: !loco.feature<1x4x4x2xf32>) {
  // expected-error @+1 {{must be a ranked tensor of floats or integers, but is !loco.feature}}
  %0 = loco.tensor_softmax %a : (!loco.feature<1x4x4x2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @max_pool_2d(%a: tensor<1x4x4x2xf32>) {
  // expected-error @+1 {{must be a feature, but is tensor}}
  %0 = loco.max_pool_2d %a, window = [1, 1] : (tensor<1x4x4x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @conv_2d(%a: !loco.feature<1x4x4x2xf32>, %b: !loco.depthwise_filter<1x1x2x2xf32>) {
  // expected-error @+1 {{must be a filter, but is !loco.depthwise_filter}}
  %0 = loco.conv_2d %a, %b : (!loco.feature<1x4x4x2xf32>, !loco.depthwise_filter<1x1x2x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @depthwise_conv_2d(%a: !loco.feature<1x4x4x2xf32>, %b: !loco.filter<1x1x2x2xf32>) {
  // expected-error @+1 {{must be a depthwise filter, but is !loco.filter}}
  %0 = loco.depthwise_conv_2d %a, %b : (!loco.feature<1x4x4x2xf32>, !loco.filter<1x1x2x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @matmul(%a: !loco.matrix<2x2xf32>, %b: tensor<2x2xf32>) {
  // expected-error @+1 {{must be a matrix}}
  %0 = loco.matmul %a, %b : (!loco.matrix<2x2xf32>, tensor<2x2xf32>) -> !loco.matrix<2x2xf32>
  return
}

// -----

func.func @feature_bias_add(%a: !loco.feature<1x4x4x2xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{must be a bias}}
  %0 = loco.feature_bias_add %a, %b : (!loco.feature<1x4x4x2xf32>, tensor<2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @relu(%a: !loco.feature<1x4x4x2xf32>) {
  // expected-error @+1 {{result must be a feature, but is tensor<1x4x4x2xf32>}}
  %0 = loco.relu %a : (!loco.feature<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

func.func @relu(%a: tensor<2xf32>) {
  // expected-error @+1 {{result must have shape [2], but has [3]}}
  %0 = loco.relu %a : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @relu(%a: tensor<2xf32>) {
  // expected-error @+1 {{result must have elements of type f32}}
  %0 = loco.relu %a : (tensor<2xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @tanh(%a: tensor<2xi32>) {
  // expected-error @+1 {{needs floats, but has elements of type i32}}
  %0 = loco.tanh %a : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @eltwise_add(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error @+1 {{needs one element type, but has f32 and i32}}
  %0 = loco.eltwise_add %a, %b : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @eltwise_add(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>) {
  // expected-error @+1 {{needs 'lhs' and 'rhs' to have one shape, but they have [2, 3] and [1, 3]}}
  %0 = loco.eltwise_add %a, %b : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @eltwise_add(%a: !loco.matrix<2x3xf32>, %b: tensor<2x3xf32>) {
  // expected-error @+1 {{needs 'lhs' and 'rhs' in one domain}}
  %0 = loco.eltwise_add %a, %b : (!loco.matrix<2x3xf32>, tensor<2x3xf32>) -> !loco.matrix<2x3xf32>
  return
}

// -----

func.func @feature_encode(%a: tensor<4x4x2xf32>) {
  // expected-error @+1 {{needs 'input' of rank 4, but it has rank 3}}
  %0 = loco.feature_encode %a, layout = NHWC : (tensor<4x4x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @bias_encode(%a: tensor<1x2xf32>) {
  // expected-error @+1 {{needs 'input' of rank 1, but it has rank 2}}
  %0 = loco.bias_encode %a : (tensor<1x2xf32>) -> !loco.bias<2xf32>
  return
}

// -----

func.func @feature_encode(%a: tensor<1x4x4x2xf32>) {
  // expected-error @+1 {{the property 'layout' must be an order of the letters NHWC}}
  %0 = loco.feature_encode %a, layout = OIHW : (tensor<1x4x4x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @feature_encode(%a: tensor<1x4x4x2xf32>) {
  // expected-error @+1 {{the property 'layout' must be an order of the letters NHWC}}
  %0 = loco.feature_encode %a, layout = 3 : (tensor<1x4x4x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @feature_encode(%a: tensor<1x4x4x2xf32>) {
  // expected-error @+1 {{needs the property 'layout'}}
  %0 = loco.feature_encode %a : (tensor<1x4x4x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @feature_encode(%a: tensor<1x4x4x2xf32>) {
  // expected-error @+1 {{has no property 'layuot'; did you mean 'layout'?}}
  %0 = loco.feature_encode %a, layuot = NHWC : (tensor<1x4x4x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @tensor_softmax(%a: tensor<2x2xf32>) {
  // expected-error @+1 {{the property 'axis' is given twice}}
  %0 = loco.tensor_softmax %a, axis = 0, axis = 1 : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @conv_2d(%a: !loco.feature<1x4x4x2xf32>, %b: !loco.filter<2x1x1x3xf32>) {
  // expected-error @+1 {{needs the input channels of 'ifm' and 'ker' to be equal, but they are 2 and 3}}
  %0 = loco.conv_2d %a, %b : (!loco.feature<1x4x4x2xf32>, !loco.filter<2x1x1x3xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @depthwise_conv_2d(%a: !loco.feature<1x4x4x2xf32>, %b: !loco.depthwise_filter<1x1x3x1xf32>) {
  // expected-error @+1 {{needs the input channels of 'ifm' and 'ker' to be equal}}
  %0 = loco.depthwise_conv_2d %a, %b : (!loco.feature<1x4x4x2xf32>, !loco.depthwise_filter<1x1x3x1xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @conv_2d(%a: !loco.feature<1x4x4x2xf32>, %b: !loco.filter<2x0x1x2xf32>) {
  // expected-error @+1 {{has an empty window}}
  %0 = loco.conv_2d %a, %b : (!loco.feature<1x4x4x2xf32>, !loco.filter<2x0x1x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @conv_2d(%a: !loco.feature<1x4x4x2xf32>, %b: !loco.filter<2x5x1x2xf32>) {
  // expected-error @+1 {{has a window of 5 on a padded height of 4}}
  %0 = loco.conv_2d %a, %b : (!loco.feature<1x4x4x2xf32>, !loco.filter<2x5x1x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @conv_2d(%a: !loco.feature<1x4x4x2xf32>, %b: !loco.filter<2x1x3x2xf32>) {
  // expected-error @+1 {{needs a window of 3 with a stride of 2 to cover the padded width of 4 exactly}}
  %0 = loco.conv_2d %a, %b, stride = [1, 2] : (!loco.feature<1x4x4x2xf32>, !loco.filter<2x1x3x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @conv_2d(%a: !loco.feature<1x4x4x2xf32>, %b: !loco.filter<2x1x1x2xf32>) {
  // expected-error @+1 {{the property 'stride' must be two positive integers}}
  %0 = loco.conv_2d %a, %b, stride = [0, 1] : (!loco.feature<1x4x4x2xf32>, !loco.filter<2x1x1x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @conv_2d(%a: !loco.feature<1x4x4x2xf32>, %b: !loco.filter<2x1x1x2xf32>) {
  // expected-error @+1 {{the property 'pad' must be four integers that are not negative}}
  %0 = loco.conv_2d %a, %b, pad = [1, 1] : (!loco.feature<1x4x4x2xf32>, !loco.filter<2x1x1x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @transposed_conv_2d(%a: !loco.feature<1x4x4x2xf32>, %b: !loco.filter<2x1x1x2xf32>) {
  // expected-error @+1 {{crops the whole height of its result}}
  %0 = loco.transposed_conv_2d %a, %b, pad = [2, 2, 0, 0] : (!loco.feature<1x4x4x2xf32>, !loco.filter<2x1x1x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @max_pool_2d(%a: !loco.feature<1x4x4x2xf32>) {
  // expected-error @+1 {{pads the width so much that a window holds only padding}}
  %0 = loco.max_pool_2d %a, window = [2, 2], pad = [0, 0, 2, 0] : (!loco.feature<1x4x4x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @avg_pool_2d(%a: !loco.feature<1x4x4x2xf32>) {
  // expected-error @+1 {{the property 'convention' must be one of "full", "valid"}}
  %0 = loco.avg_pool_2d %a, window = [1, 1], convention = unknown : (!loco.feature<1x4x4x2xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @matmul(%a: !loco.matrix<2x3xf32>, %b: !loco.matrix<4x2xf32>) {
  // expected-error @+1 {{needs the width of 'lhs' and the height of 'rhs' to be equal, but they are 3 and 4}}
  %0 = loco.matmul %a, %b : (!loco.matrix<2x3xf32>, !loco.matrix<4x2xf32>) -> !loco.matrix<2x2xf32>
  return
}

// -----

func.func @feature_bias_add(%a: !loco.feature<1x4x4x2xf32>, %b: !loco.bias<4xf32>) {
  // expected-error @+1 {{needs the length of 'bias' and the size of its axis to be equal, but they are 4 and 2}}
  %0 = loco.feature_bias_add %a, %b : (!loco.feature<1x4x4x2xf32>, !loco.bias<4xf32>) -> !loco.feature<1x4x4x2xf32>
  return
}

// -----

func.func @tensor_bias_add(%a: tensor<2x3xf32>, %b: !loco.bias<3xf32>) {
  // expected-error @+1 {{has axis 2, but its input has rank 2}}
  %0 = loco.tensor_bias_add %a, %b, axis = 2 : (tensor<2x3xf32>, !loco.bias<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @tensor_softmax(%a: tensor<2xf32>) {
  // expected-error @+1 {{has axis 1, but its input has rank 1}}
  %0 = loco.tensor_softmax %a, axis = 1 : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @tensor_softmax(%a: tensor<2xf32>) {
  // expected-error @+1 {{the property 'axis' must be an integer that is not negative}}
  %0 = loco.tensor_softmax %a, axis = -1 : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @tensor_softmax(%a: tensor<2xf32>) {
  // expected-error @+1 {{the property 'axis' must be an integer that is not negative}}
  %0 = loco.tensor_softmax %a, axis = 99999999999999999999 : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @fixed_reshape(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{cannot reshape [2, 3] to [4]}}
  %0 = loco.fixed_reshape %a, shape = [4] : (tensor<2x3xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @fixed_reshape(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{the property 'shape' must be a list of positive integers}}
  %0 = loco.fixed_reshape %a, shape = [-1] : (tensor<2x3xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @tensor_concat(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{cannot join [2, 3] and [2, 4] along axis 0}}
  %0 = loco.tensor_concat %a, %b : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @tensor_concat(%a: tensor<2x3xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{cannot join [2, 3] and [2] along axis 1}}
  %0 = loco.tensor_concat %a, %b, axis = 1 : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @tensor_transpose(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{has a 'perm' of length 1 for an input of rank 2}}
  %0 = loco.tensor_transpose %a, perm = [0] : (tensor<2x3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @tensor_transpose(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{repeats an axis in 'perm'}}
  %0 = loco.tensor_transpose %a, perm = [0, 0] : (tensor<2x3xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @tensor_transpose(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{has a negative axis in 'perm'}}
  %0 = loco.tensor_transpose %a, perm = [-1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @tensor_reduce(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{repeats an axis in 'axes'}}
  %0 = loco.tensor_reduce %a, func = mean, axes = [1, 1] : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @tensor_reduce(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{has axis 2, outside}}
  %0 = loco.tensor_reduce %a, func = mean, axes = [2] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @tensor_broadcast(%a: tensor<2xf32>) {
  // expected-error @+1 {{needs size 1 on axis 0, but it has 2}}
  %0 = loco.tensor_broadcast %a, mapping = [[0, 4]] : (tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @tensor_broadcast(%a: tensor<1xf32>) {
  // expected-error @+1 {{repeats an axis in 'mapping'}}
  %0 = loco.tensor_broadcast %a, mapping = [[0, 4], [0, 4]] : (tensor<1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @tensor_broadcast(%a: tensor<1xf32>) {
  // expected-error @+1 {{has axis 1, but its input has rank 1}}
  %0 = loco.tensor_broadcast %a, mapping = [[1, 4]] : (tensor<1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @tensor_broadcast(%a: tensor<1xf32>) {
  // expected-error @+1 {{the property 'mapping' must be a list of pairs}}
  %0 = loco.tensor_broadcast %a, mapping = [0, 4] : (tensor<1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @tensor_constant_pad(%a: tensor<2xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{needs 'constant' of shape [1], but it has []}}
  %0 = loco.tensor_constant_pad %a, %b, padding = [[1, 1]] : (tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
  return
}

// -----

func.func @tensor_constant_pad(%a: tensor<2x2xf32>, %b: tensor<1xf32>) {
  // expected-error @+1 {{has a 'padding' of length 1 for an input of rank 2}}
  %0 = loco.tensor_constant_pad %a, %b, padding = [[1, 1]] : (tensor<2x2xf32>, tensor<1xf32>) -> tensor<4x2xf32>
  return
}

// -----

// expected-error @+1 {{!loco.feature has the axes NHWC, but got 2 sizes}}
func.func private @rank(!loco.feature<2x3xf32>)

// -----

// expected-error @+1 {{!loco.bias holds floats or integers, not i1}}
func.func private @element(!loco.bias<2xi1>)

// -----

func.func @const_gen() {
  // expected-error @+1 {{expected a constant such as}}
  %0 = loco.const_gen 1.0 : f32
  return
}
