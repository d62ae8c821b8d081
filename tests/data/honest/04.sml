(***************************************
 * Homework 1
 ***************************************)

type color = int; (* color of piece/player: -1 = black, 1 = white; 0 = none *)
type position = int * int; (* x,y; 1..8 by 1..8, origin in lower left *)
type piece = position * color;
type pieces = piece list;
type state = color * pieces; (* game state: player moving next, plus all pieces on board *)
type direction = int * int; (* -1,0,+1 by -1,0,+1 , excluding 0,0 *)

(* legalpos
 * Takes a position and returns true when both of the coordinates
 * are between 1 and 8. *)
fun legalpos((col, row) : position) =
	(col > 0) andalso (col < 9) andalso (row > 0) andalso (row < 9);

(* color
 * Searches the list of pieces for the given position. Squares off the
 * board are never in the list so they come back as 0 too. *)
fun color(target : position, (player, board) : state) =
	let
		fun search(nil) = 0
		|   search((loc, shade)::others) =
			if loc = target then shade
			else search(others)
	in
		search(board)
	end;

(* emptysquare
 * A square is empty if it has no color. *)
fun emptysquare(target : position, game : state) = (color(target, game) = 0);

(* flanks
 * The helper returns ~1 if the run is not closed off by one of our own
 * pieces, and that gets turned into 0 at the end. *)
fun flanks(start : position, (player, board) : state, (dc, dr) : direction) =
	let
		fun walk(col, row) =
			let
				val next = (col + dc, row + dr)
				val found = color(next, (player, board))
			in
				if found = player then 0
				else if found = 0 then ~1
				else let val rest = walk(next)
				     in if rest < 0 then ~1 else rest + 1
				     end
			end
	in
		Int.max(0, walk(start))
	end;

(* move
 * First collects every position that has to be flipped, then goes through
 * the board once and flips the ones that were collected. *)
fun move((col, row) : position, game : state) =
	let
		val (player, board) = game
		fun line(0, _) = nil
		|   line(n, (dc, dr)) = (col + n*dc, row + n*dr)::line(n - 1, (dc, dr))
		fun captured(dir) = line(flanks((col, row), game, dir), dir)
		val toFlip = captured(1, 0) @ captured(~1, 0) @
		             captured(0, 1) @ captured(0, ~1) @
		             captured(1, 1) @ captured(~1, ~1) @
		             captured(1, ~1) @ captured(~1, 1)
		fun member(_, nil) = false
		|   member(a : position, b::bs) = a = b orelse member(a, bs)
		fun rebuild(nil) = [((col, row), player)]
		|   rebuild((loc, shade)::others) =
			if member(loc, toFlip) then (loc, player)::rebuild(others)
			else (loc, shade)::rebuild(others)
	in
		(~player, rebuild(board))
	end;

(* show
 * Prints whose turn it is and then the rows from top to bottom. *)
fun show(game : state) =
	let
		fun toText(~1) = "* "
		|   toText(1) = "O "
		|   toText(_) = ". "
		fun showRow(9, _) = print("\n")
		|   showRow(col, row) = (print(toText(color((col, row), game))); showRow(col + 1, row))
		fun showBoard(0) = ()
		|   showBoard(row) = (showRow(1, row); showBoard(row - 1))
	in
		print(toText(#1(game)));
		print("to move; board:\n");
		showBoard(8)
	end;

(******** Required test cases ********)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
