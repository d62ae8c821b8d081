(* Homework 1 *)

type color = int;
type position = int * int;
type piece = position * color;
type pieces = piece list;
type state = color * pieces;
type direction = int * int;

(* helper functions so I don't have to remember the numbers *)
fun getX (p : position) = #1 p;
fun getY (p : position) = #2 p;
fun getTurn (s : state) = #1 s;
fun getPieces (s : state) = #2 s;

(* Problem 1 *)
fun legalpos (p : position) =
    if (getX p >= 1 andalso getX p <= 8) then
        if (getY p >= 1 andalso getY p <= 8) then true
        else false
    else false;

(* Problem 2 *)
fun findColor (p : position, lst : pieces) =
    if lst = [] then 0
    else if (getX (#1 (hd lst)) = getX p andalso getY (#1 (hd lst)) = getY p) then #2 (hd lst)
    else findColor (p, tl lst);

fun color (p : position, s : state) = findColor (p, getPieces s);

(* Problem 3 *)
fun emptysquare (p : position, s : state) =
    if (color (p, s) <> 0) then false
    else true;

(* Problem 4 *)
fun countOpponents (p : position, s : state, d : direction) =
    let val newP = (getX p + getX d, getY p + getY d)
    in
        if (color (newP, s) + getTurn s = 0) then 1 + countOpponents (newP, s, d)
        else 0
    end;

fun flanks (p : position, s : state, d : direction) =
    let val num = countOpponents (p, s, d)
        val lastX = getX p + (num + 1) * getX d
        val lastY = getY p + (num + 1) * getY d
    in
        if (emptysquare ((lastX, lastY), s)) then 0
        else num
    end;

(* Problem 5 *)
fun flipAt (x : int, y : int, lst : pieces) =
    if lst = [] then []
    else if (#1 (hd lst) = (x, y)) then [((x, y), 0 - #2 (hd lst))] @ tl lst
    else [hd lst] @ flipAt (x, y, tl lst);

fun flipMany (p : position, d : direction, num : int, lst : pieces) =
    if num = 0 then lst
    else flipMany (p, d, num - 1, flipAt (getX p + num * getX d, getY p + num * getY d, lst));

fun move (p : position, s : state) =
    let val n = flanks (p, s, (0, 1))
        val ne = flanks (p, s, (1, 1))
        val e = flanks (p, s, (1, 0))
        val se = flanks (p, s, (1, ~1))
        val so = flanks (p, s, (0, ~1))
        val sw = flanks (p, s, (~1, ~1))
        val w = flanks (p, s, (~1, 0))
        val nw = flanks (p, s, (~1, 1))
        val newList = flipMany (p, (0, 1), n,
                      flipMany (p, (1, 1), ne,
                      flipMany (p, (1, 0), e,
                      flipMany (p, (1, ~1), se,
                      flipMany (p, (0, ~1), so,
                      flipMany (p, (~1, ~1), sw,
                      flipMany (p, (~1, 0), w,
                      flipMany (p, (~1, 1), nw, getPieces s))))))))
    in
        (0 - getTurn s, [(p, getTurn s)] @ newList)
    end;

(* Problem 6 *)
fun getSymbol (c : color) =
    if c = 0 then "."
    else if c = 1 then "O"
    else "*";

fun makeBoard (p : position, s : state) =
    if (getY p = 0) then ""
    else if (getX p = 8) then getSymbol (color (p, s)) ^ "\n" ^ makeBoard ((1, getY p - 1), s)
    else getSymbol (color (p, s)) ^ " " ^ makeBoard ((getX p + 1, getY p), s);

fun show (s : state) =
    print (getSymbol (getTurn s) ^ " to move; board:\n" ^ makeBoard ((1, 8), s));

(* Test cases *)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init);
show(next1);
val next2 = move((3,6),next1);
show(next2);
val next3 = move((5,3),next2);
show(next3);
