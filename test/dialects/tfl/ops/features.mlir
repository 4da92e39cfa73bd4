// RUN: %roundtrip

// CHECK-LABEL: func.func @text_features(
func.func @text_features(%ids: tensor<3xi32>, %table: tensor<3x4xf32>, %indices: tensor<3x2xi32>, %sizes: tensor<2xi32>, %weights: tensor<3xf32>, %logits: tensor<2x5xf32>, %name: tensor<!tf_type.string>) {
  // CHECK: "tfl.hashtable_lookup"({{.*}}) :
  %0:2 = "tfl.hashtable_lookup"(%ids, %ids, %table) : (tensor<3xi32>, tensor<3xi32>, tensor<3x4xf32>) -> (tensor<3x4xf32>, tensor<3xui8>)
  // CHECK: "tfl.embedding_lookup_sparse"({{.*}}) <{combiner = "SQRTN"}> :
  %1 = "tfl.embedding_lookup_sparse"(%ids, %indices, %sizes, %weights, %table) <{combiner = "SQRTN"}> : (tensor<3xi32>, tensor<3x2xi32>, tensor<2xi32>, tensor<3xf32>, tensor<3x4xf32>) -> tensor<?x4xf32>
  // CHECK: "tfl.lsh_projection"({{.*}}) <{type = "DENSE"}> :
  %2 = "tfl.lsh_projection"(%logits, %ids, %weights) <{type = "DENSE"}> : (tensor<2x5xf32>, tensor<3xi32>, tensor<3xf32>) -> tensor<10xi32>
  // CHECK: "tfl.lsh_projection"({{.*}}) <{type = "SPARSE"}> :
  %3 = "tfl.lsh_projection"(%logits, %ids) <{type = "SPARSE"}> : (tensor<2x5xf32>, tensor<3xi32>) -> tensor<2xi32>
  // CHECK: "tfl.skip_gram"({{.*}}) <{include_all_ngrams = true, max_skip_size = 1 : i32, ngram_size = 2 : i32}> :
  %4 = "tfl.skip_gram"(%name) <{include_all_ngrams = true, max_skip_size = 1 : i32, ngram_size = 2 : i32}> : (tensor<!tf_type.string>) -> tensor<?x!tf_type.string>
  // CHECK: "tfl.concat_embeddings"({{.*}}) <{embedding_dim_per_channel = [4 : i32], num_channels = 1 : i32, num_columns_per_channel = [3 : i32]}> :
  %5 = "tfl.concat_embeddings"(%ids, %table) <{embedding_dim_per_channel = [4 : i32], num_channels = 1 : i32, num_columns_per_channel = [3 : i32]}> : (tensor<3xi32>, tensor<3x4xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: func.func @suppression(
func.func @suppression(%boxes: tensor<2x4xf32>, %x: tensor<2xf32>, %n: tensor<i32>, %t: tensor<f32>) {
  // CHECK: "tfl.non_max_suppression_v4"({{.*}}) :
  %0:2 = "tfl.non_max_suppression_v4"(%boxes, %x, %n, %t, %t) : (tensor<2x4xf32>, tensor<2xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<?xi32>, tensor<i32>)
  // CHECK: "tfl.non_max_suppression_v5"({{.*}}) :
  %1:3 = "tfl.non_max_suppression_v5"(%boxes, %x, %n, %t, %t, %t) : (tensor<2x4xf32>, tensor<2xf32>, tensor<i32>, tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<?xi32>, tensor<?xf32>, tensor<i32>)
  return
}
