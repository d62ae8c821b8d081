
(* Alpha-beta, two moves ahead.  It goes after the six functions and first.sml. *)
fun worth (x, y) =
    case (Int.min (x, 9 - x), Int.min (y, 9 - y)) of
        (1, 1) => 30
      | (2, 2) => ~10
      | (1, 2) => ~4
      | (2, 1) => ~4
      | (1, _) => 3
      | (_, 1) => 3
      | _ => 0;

fun evaluate (s as (player, board) : state) =
    foldl (fn ((at, c), sum) => sum + c * player * worth at) 0 board
    + length (moves s) - length (moves (~player, board));

fun alphabeta (s : state, 0, _, _) = evaluate s
  | alphabeta (s as (player, board), depth, alpha, beta) =
    let
        fun best (alpha, []) = alpha
          | best (alpha, next :: rest) =
            if alpha >= beta then alpha
            else best (Int.max (alpha, ~(alphabeta (next (), depth - 1, ~beta, ~alpha))), rest)
    in
        case (moves s, fn () => moves (~player, board)) of
            (all as _ :: _, _) => best (alpha, map (fn at => fn () => move (at, s)) all)
          | ([], others) =>
            if null (others ()) then 1000 * foldl (fn ((_, c), sum) => sum + c * player) 0 board
            else best (alpha, [fn () => (~player, board)])
    end;

fun choose (s : state) : position =
    let
        fun better (at, (most, chosen)) =
            let val value = ~(alphabeta (move (at, s), 1, ~100000, ~most))
            in if value > most then (value, at) else (most, chosen)
            end
    in
        #2 (foldl better (~100000, hd (moves s)) (moves s))
    end;
