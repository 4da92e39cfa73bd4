// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @scalar_values(%ids: tensor<3xi32>, %t: tensor<f32>) {
  // expected-error @+1 {{needs 'values' to have rows, but it is a scalar}}
  %0:2 = "tfl.hashtable_lookup"(%ids, %ids, %t) : (tensor<3xi32>, tensor<3xi32>, tensor<f32>) -> (tensor<3x4xf32>, tensor<3xui8>)
  return
}

func.func @keys(%ids: tensor<3xi32>, %sizes: tensor<2xi32>, %table: tensor<3x4xf32>) {
  // expected-error @+1 {{needs the numbers of keys and values to be equal, but they are 2 and 3}}
  %0:2 = "tfl.hashtable_lookup"(%ids, %sizes, %table) : (tensor<3xi32>, tensor<2xi32>, tensor<3x4xf32>) -> (tensor<3x4xf32>, tensor<3xui8>)
  return
}

func.func @hits(%ids: tensor<3xi32>, %table: tensor<3x4xf32>) {
  // expected-error @+1 {{result #1 must have elements of type ui8, but has i32}}
  %0:2 = "tfl.hashtable_lookup"(%ids, %ids, %table) : (tensor<3xi32>, tensor<3xi32>, tensor<3x4xf32>) -> (tensor<3x4xf32>, tensor<3xi32>)
  return
}

func.func @ids(%sizes: tensor<2xi32>, %indices: tensor<3x2xi32>, %weights: tensor<3xf32>, %table: tensor<3x4xf32>) {
  // expected-error @+1 {{needs the numbers of indices and ids to be equal, but they are 3 and 2}}
  %0 = "tfl.embedding_lookup_sparse"(%sizes, %indices, %sizes, %weights, %table) : (tensor<2xi32>, tensor<3x2xi32>, tensor<2xi32>, tensor<3xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  return
}

func.func @weights(%ids: tensor<3xi32>, %indices: tensor<3x2xi32>, %sizes: tensor<2xi32>, %x: tensor<2xf32>, %table: tensor<3x4xf32>) {
  // expected-error @+1 {{needs the numbers of indices and weights to be equal, but they are 3 and 2}}
  %0 = "tfl.embedding_lookup_sparse"(%ids, %indices, %sizes, %x, %table) : (tensor<3xi32>, tensor<3x2xi32>, tensor<2xi32>, tensor<2xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  return
}

func.func @dense_rank(%ids: tensor<3xi32>, %indices: tensor<3x2xi32>, %weights: tensor<3xf32>, %table: tensor<3x4xf32>) {
  // expected-error @+1 {{needs the lengths of an index and of 'dense_shape' to be equal, but they are 2 and 3}}
  %0 = "tfl.embedding_lookup_sparse"(%ids, %indices, %ids, %weights, %table) : (tensor<3xi32>, tensor<3x2xi32>, tensor<3xi32>, tensor<3xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  return
}

func.func @dense_size(%ids: tensor<3xi32>, %indices: tensor<3x2xi32>, %weights: tensor<3xf32>, %table: tensor<3x4xf32>) {
  %sizes = "tfl.pseudo_const"() <{value = dense<[-1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  // expected-error @+1 {{needs 'dense_shape' to be at least 0, but it holds -1}}
  %0 = "tfl.embedding_lookup_sparse"(%ids, %indices, %sizes, %weights, %table) : (tensor<3xi32>, tensor<3x2xi32>, tensor<2xi32>, tensor<3xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  return
}

func.func @seeds(%seeds: tensor<2x33xf32>, %ids: tensor<3xi32>) {
  // expected-error @+1 {{takes at most 32 seeds in a row, but has 33}}
  %0 = "tfl.lsh_projection"(%seeds, %ids) <{type = "SPARSE"}> : (tensor<2x33xf32>, tensor<3xi32>) -> tensor<2xi32>
  return
}

func.func @lsh_weights(%logits: tensor<2x5xf32>, %ids: tensor<3xi32>, %x: tensor<2xf32>) {
  // expected-error @+1 {{needs the numbers of rows and weights to be equal, but they are 3 and 2}}
  %0 = "tfl.lsh_projection"(%logits, %ids, %x) <{type = "SPARSE"}> : (tensor<2x5xf32>, tensor<3xi32>, tensor<2xf32>) -> tensor<2xi32>
  return
}

func.func @sentence(%x: tensor<2xf32>) {
  // expected-error @+1 {{must be a tensor of strings}}
  %0 = "tfl.skip_gram"(%x) <{ngram_size = 2 : i32}> : (tensor<2xf32>) -> tensor<?xf32>
  return
}

func.func @corners(%logits: tensor<2x5xf32>, %x: tensor<2xf32>, %n: tensor<i32>, %t: tensor<f32>) {
  // expected-error @+1 {{needs 4 coordinates for each box, but has 5}}
  %0:2 = "tfl.non_max_suppression_v4"(%logits, %x, %n, %t, %t) : (tensor<2x5xf32>, tensor<2xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<?xi32>, tensor<i32>)
  return
}

func.func @scores(%boxes: tensor<2x4xf32>, %weights: tensor<3xf32>, %n: tensor<i32>, %t: tensor<f32>) {
  // expected-error @+1 {{needs the numbers of boxes and scores to be equal, but they are 2 and 3}}
  %0:2 = "tfl.non_max_suppression_v4"(%boxes, %weights, %n, %t, %t) : (tensor<2x4xf32>, tensor<3xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<?xi32>, tensor<i32>)
  return
}

func.func @limit(%boxes: tensor<2x4xf32>, %x: tensor<2xf32>, %ids: tensor<3xi32>, %t: tensor<f32>) {
  // expected-error @+1 {{needs 'max_output_size' of rank 0, but it has rank 1}}
  %0:2 = "tfl.non_max_suppression_v4"(%boxes, %x, %ids, %t, %t) : (tensor<2x4xf32>, tensor<2xf32>, tensor<3xi32>, tensor<f32>, tensor<f32>) -> (tensor<?xi32>, tensor<i32>)
  return
}

func.func @sigma(%boxes: tensor<2x4xf32>, %x: tensor<2xf32>, %n: tensor<i32>, %t: tensor<f32>) {
  // expected-error @+1 {{needs 'soft_nms_sigma' of rank 0, but it has rank 1}}
  %0:3 = "tfl.non_max_suppression_v5"(%boxes, %x, %n, %t, %t, %x) : (tensor<2x4xf32>, tensor<2xf32>, tensor<i32>, tensor<f32>, tensor<f32>, tensor<2xf32>) -> (tensor<?xi32>, tensor<?xf32>, tensor<i32>)
  return
}
