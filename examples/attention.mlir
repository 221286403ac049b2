// One attention block: softmax(Q K^T / 8) V, for 12 heads and 256 tokens.
!heads = tensor<12x256x64xf32>
!scores = tensor<12x256x256xf32>
!rows = tensor<12x256xf32>
#each = affine_map<(h, i, j) -> (h, i, j)>
#row = affine_map<(h, i, j) -> (h, i)>
#by_row = {indexing_maps = [#each, #row, #each], iterator_types = ["parallel", "parallel", "parallel"]}

func.func @attention(%q: !heads, %k: !heads, %v: !heads) -> !heads {
  %zero = arith.constant 0.0 : f32
  %least = arith.constant 0xFF800000 : f32
  %scale = arith.constant 0.125 : f32
  %square = tensor.empty() : !scores
  %column = tensor.empty() : !rows
  %no_scores = linalg.fill ins(%zero : f32) outs(%square : !scores) -> !scores
  %scores = linalg.batch_matmul indexing_maps = [affine_map<(h, i, j, d) -> (h, i, d)>,
      affine_map<(h, i, j, d) -> (h, j, d)>, affine_map<(h, i, j, d) -> (h, i, j)>]
    ins(%q, %k : !heads, !heads) outs(%no_scores : !scores) -> !scores

  %lowest = linalg.fill ins(%least : f32) outs(%column : !rows) -> !rows
  %best = linalg.reduce { arith.maxnumf } ins(%scores : !scores) outs(%lowest : !rows) dimensions = [2]
  %powers = linalg.generic #by_row ins(%scores, %best : !scores, !rows) outs(%square : !scores) {
  ^bb0(%score: f32, %most: f32, %out: f32):
    %behind = arith.subf %score, %most : f32
    %scaled = arith.mulf %behind, %scale : f32
    %power = math.exp %scaled : f32
    linalg.yield %power : f32
  } -> !scores
  %nothing = linalg.fill ins(%zero : f32) outs(%column : !rows) -> !rows
  %totals = linalg.reduce { arith.addf } ins(%powers : !scores) outs(%nothing : !rows) dimensions = [2]
  %weights = linalg.generic #by_row ins(%powers, %totals : !scores, !rows) outs(%square : !scores) {
  ^bb0(%power: f32, %total: f32, %out: f32):
    %weight = arith.divf %power, %total : f32
    linalg.yield %weight : f32
  } -> !scores

  %empty = tensor.empty() : !heads
  %sums = linalg.fill ins(%zero : f32) outs(%empty : !heads) -> !heads
  %mixed = linalg.batch_matmul ins(%weights, %v : !scores, !heads) outs(%sums : !heads) -> !heads
  return %mixed : !heads
}
