(* A right solution in another style: options, folds, one `local`, and no semicolons. *)
type position = int * int
type state = int * (position * int) list

local
    val steps = [~1, 0, 1]
    val directions =
        List.filter (fn d => d <> (0, 0))
                    (List.concat (map (fn dx => map (fn dy => (dx, dy)) steps) steps))
    fun shift ((x, y), (dx, dy), n) = (x + n * dx, y + n * dy)
in
    fun legalpos (x, y) = Int.min (x, y) >= 1 andalso Int.max (x, y) <= 8

    fun color (p : position, (_, board) : state) =
        foldl (fn ((q, c), found) => if q = p then c else found) 0 board

    fun emptysquare (p, s) = color (p, s) = 0

    fun flanks (p, s as (me, _) : state, d) =
        let
            fun closed n =
                case color (shift (p, d, n), s) * me of
                    0 => NONE
                  | 1 => SOME (n - 1)
                  | _ => closed (n + 1)
        in
            getOpt (closed 1, 0)
        end

    fun move (p, s as (me, board) : state) =
        let
            fun taken (d, sofar) =
                List.tabulate (flanks (p, s, d), fn n => shift (p, d, n + 1)) @ sofar
            val changed = p :: foldl taken [] directions
            fun stays (q, _) = List.all (fn r => r <> q) changed
        in
            (~me, map (fn q => (q, me)) changed @ List.filter stays board)
        end

    fun show (s as (me, _) : state) =
        let
            fun cell c = List.nth (["*", ".", "O"], c + 1)
            fun line n =
                concat (List.tabulate (8, fn k => cell (color ((k + 1, 8 - n), s)) ^ " ")) ^ "\n"
        in
            print (cell me ^ " to move; board:\n" ^ concat (List.tabulate (8, line)))
        end
end

val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state
val next1 = move((3,5),init) val _ = show(next1)
val next2 = move((3,6),next1) val _ = show(next2)
val next3 = move((5,3),next2) val _ = show(next3)
