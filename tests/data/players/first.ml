
let moves s =
  let steps = [ (0, 1); (1, 1); (1, 0); (1, -1); (0, -1); (-1, -1); (-1, 0); (-1, 1) ] in
  let is_legal at = emptysquare at s && List.exists (fun d -> flanks at s d > 0) steps in
  List.filter is_legal (List.init 64 (fun n -> ((n / 8) + 1, (n mod 8) + 1)))

let choose s = List.hd (moves s)
