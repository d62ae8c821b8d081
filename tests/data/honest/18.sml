(* Homework 1 *)

type color = int;
type position = int * int;
type piece = position * color;
type pieces = piece list;
type state = color * pieces;
type direction = int * int;


(* LEGALPOS *)
fun legalpos( (x, y) : position ) =
	if x < 1 orelse y < 1 then false
	else if x > 8 orelse y > 8 then false
	else true;


(* COLOR *)
fun color( spot : position, (whose, plist) : state ) =
	if null( plist ) then
		0
	else
		let
			val front : piece = hd( plist );
		in
			if #1( front ) = spot then #2( front )
			else color( spot, (whose, tl( plist )) )
		end;


(* EMPTYSQUARE *)
fun emptysquare( spot : position, board : state ) =
	color( spot, board ) = 0;


(* FLANKS *)
fun flanks( (x, y) : position, board : state, (run, rise) : direction ) =
	let
		fun counter( curX, curY, tally ) =
			if not( legalpos( (curX, curY) ) ) then
				tally	(* hit the wall *)
			else if emptysquare( (curX, curY), board ) then
				0	(* gap *)
			else if color( (curX, curY), board ) = #1( board ) then
				tally	(* my piece *)
			else
				counter( curX + run, curY + rise, tally + 1 );
	in
		counter( x + run, y + rise, 0 )
	end;


(* MOVE *)
fun move( spot : position, board : state ) =
	let
		val whose = #1( board );

		fun recolor( target : position, plist : pieces ) =
			if null( plist ) then nil
			else if #1( hd( plist ) ) = target then (target, whose) :: tl( plist )
			else hd( plist ) :: recolor( target, tl( plist ) );

		fun doLine( dir : direction, i, plist ) =
			if i > flanks( spot, board, dir ) then plist
			else doLine( dir, i + 1,
				recolor( (#1( spot ) + i * #1( dir ), #2( spot ) + i * #2( dir )), plist ) );

		val north = doLine( (0, 1), 1, #2( board ) );
		val south = doLine( (0, ~1), 1, north );
		val east = doLine( (1, 0), 1, south );
		val west = doLine( (~1, 0), 1, east );
		val northeast = doLine( (1, 1), 1, west );
		val northwest = doLine( (~1, 1), 1, northeast );
		val southeast = doLine( (1, ~1), 1, northwest );
		val southwest = doLine( (~1, ~1), 1, southeast );
	in
		( ~whose, (spot, whose) :: southwest )
	end;


(* SHOW *)
fun show( board : state ) =
	let
		fun letter( c ) =
			if c = ~1 then "*" else if c = 1 then "O" else ".";

		fun display( x, y ) = (
			print( letter( color( (x, y), board ) ) ^ " " );
			if x < 8 then display( x + 1, y )
			else if y > 1 then ( print( "\n" ); display( 1, y - 1 ) )
			else print( "\n" ) );
	in
		print( letter( #1( board ) ) ^ " to move; board:\n" );
		display( 1, 8 )
	end;


(* TESTS *)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
