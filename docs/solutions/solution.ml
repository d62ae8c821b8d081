(* Othello: a model solution. *)

let directions = [(0, 1); (1, 1); (1, 0); (1, -1); (0, -1); (-1, -1); (-1, 0); (-1, 1)]

let legalpos (x, y) =
  1 <= x && x <= 8 && 1 <= y && y <= 8

let color position state =
  match List.assoc_opt position (snd state) with Some side -> side | None -> 0

let emptysquare position state =
  legalpos position && color position state = 0

let step (x, y) (dx, dy) count = (x + count * dx, y + count * dy)

let flanks position state direction =
  let rec walk run =
    let side = color (step position direction (run + 1)) state in
    if side = - (fst state) then walk (run + 1) else if side = fst state then run else 0
  in
  walk 0

let move position ((player, pieces) as state) =
  let run direction = List.init (flanks position state direction) (fun n -> step position direction (n + 1)) in
  let flipped = List.concat_map run directions in
  let flip (at, side) = (at, if List.mem at flipped then player else side) in
  (- player, (position, player) :: List.map flip pieces)

let show state =
  let mark side = List.nth ["*"; "."; "O"] (side + 1) in
  let row y = String.concat " " (List.init 8 (fun x -> mark (color (x + 1, 8 - y) state))) ^ "\n" in
  mark (fst state) ^ " to move; board:\n" ^ String.concat "" (List.init 8 row)

let init = (-1, [((4, 4), -1); ((4, 5), 1); ((5, 4), 1); ((5, 5), -1)]);;
let next1 = move (3, 5) init;;
print_string (show next1);;
