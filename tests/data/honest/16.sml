(* Homework 1 *)

type color = int; (* color of piece/player: -1 = black, 1 = white; 0 = none *)
type position = int * int; (* x,y; 1..8 by 1..8, origin in lower left *)
type piece = position * color;
type pieces = piece list;
type state = color * pieces; (* game state: player moving next, plus all pieces on board *)
type direction = int * int; (* -1,0,+1 by -1,0,+1 , excluding 0,0 *)

(* This function checks that x and y are both from 1 to 8. *)
fun legalpos((x, y):position) =
    x >= 1 andalso x <= 8 andalso
    y >= 1 andalso y <= 8;

(* This function goes down the list until it finds the position. If it
   gets to the end then there was no piece there. *)
fun color(pos:position, (player, nil):state) = 0
  | color(pos:position, (player, (piecePos, pieceColor)::pieceList):state) =
    if not(legalpos(pos)) then 0
    else if pos = piecePos then pieceColor
    else color(pos, (player, pieceList));

(* This function is like color but only says if the piece is missing. *)
fun emptysquare(pos:position, (player, nil):state) = true
  | emptysquare(pos:position, (player, (piecePos, _)::pieceList):state) =
    pos <> piecePos andalso emptysquare(pos, (player, pieceList));

(* This function first checks that there is one of our pieces at the other
   end, and if there is it counts the pieces in between. *)
fun flanks((x, y):position, (player, pieceList):state, (dx, dy):direction) =
    let
      val board = (player, pieceList)
      fun isClosed(i, j) =
          not(emptysquare((i, j), board)) andalso
          (color((i, j), board) = player orelse isClosed(i + dx, j + dy))
      fun between(i, j) =
          if color((i, j), board) = player then 0
          else 1 + between(i + dx, j + dy)
    in
      if isClosed(x + dx, y + dy) then between(x + dx, y + dy)
      else 0
    end;

(* This function makes the move. For each direction, if something is
   flanked, I flip pieces until I get to my own color. *)
fun move((x, y):position, (player, pieceList):state) =
    let
      fun without(_, nil) = nil
        | without(pos:position, (p, c)::more) =
          if p = pos then more else (p, c)::without(pos, more)
      fun flipUntilMine(i, j, dx, dy, current) =
          if color((i, j), (player, current)) = player then current
          else flipUntilMine(i + dx, j + dy, dx, dy,
                             ((i, j), player)::without((i, j), current))
      fun check(dx, dy, current) =
          if flanks((x, y), (player, current), (dx, dy)) > 0
          then flipUntilMine(x + dx, y + dy, dx, dy, current)
          else current
      val horizontal = check(1, 0, check(~1, 0, pieceList))
      val vertical = check(0, 1, check(0, ~1, horizontal))
      val diagonal1 = check(1, 1, check(~1, ~1, vertical))
      val diagonal2 = check(1, ~1, check(~1, 1, diagonal1))
    in
      (player * ~1, ((x, y), player)::diagonal2)
    end;

(* This function prints the board one square at a time. *)
fun show((player, pieceList):state) =
    let
      fun printTurn(1) = print("O to move; board:\n")
        | printTurn(_) = print("* to move; board:\n")
      fun printSquare(0) = print(" .")
        | printSquare(1) = print(" O")
        | printSquare(_) = print(" *")
      fun printAll(_, 0) = ()
        | printAll(9, row) = (print("\n"); printAll(1, row - 1))
        | printAll(column, row) =
          (printSquare(color((column, row), (player, pieceList)));
           printAll(column + 1, row))
    in
      (printTurn(player); printAll(1, 8))
    end;

(* Test Cases *)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
show(init);
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
