type color = int
type position = int * int
type piece = position * color
type pieces = piece list
type state = color * pieces
type direction = int * int

fun legalpos ((x, y) : position) = List.all (fn v => v > 0 andalso v <= 8) [x, y]

fun color (sq : position, (_, discs) : state) =
    foldl (fn ((at, c), ans) => if at = sq then c else ans) 0 discs

fun emptysquare (sq : position, game : state) = color (sq, game) = 0

local
    (* SOME of the enemy squares between here and a friendly disc,
       NONE if we never reach one *)
    fun bracket ((x, y), game : state, d as (dx, dy)) =
        let val sq = (x + dx, y + dy)
        in
            if emptysquare (sq, game) then NONE
            else if color (sq, game) = #1 game then SOME []
            else Option.map (fn l => sq :: l) (bracket (sq, game, d))
        end

    fun victims args = getOpt (bracket args, [])

    val compass = [(1, 0), (1, 1), (0, 1), (~1, 1),
                   (~1, 0), (~1, ~1), (0, ~1), (1, ~1)]
in
    fun flanks (sq : position, game : state, d : direction) =
        length (victims (sq, game, d))

    fun move (sq : position, game : state) =
        let val (mover, discs) = game
            val won = foldr (fn (d, l) => victims (sq, game, d) @ l) [sq] compass
            val kept = List.filter (fn (at, _) => List.all (fn w => w <> at) won) discs
        in
            (~mover, map (fn w => (w, mover)) won @ kept)
        end
end

fun show (game : state) =
    let val idx = [1, 2, 3, 4, 5, 6, 7, 8]
        val name = fn ~1 => "* " | 1 => "O " | _ => ". "
        fun rank y = concat (map (fn x => name (color ((x, y), game))) idx) ^ "\n"
    in
        print (concat (name (#1 game) :: "to move; board:\n" :: map rank (rev idx)))
    end;

val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
