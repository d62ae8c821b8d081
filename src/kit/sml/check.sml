(* Checks hw1.sml.  In this folder, start Poly/ML or SML/NJ and type:  use "check.sml";
   It leaves ML when it is done.  You need not read or change this file. *)

structure Check =
struct
  type pair = int * int
  type state = int * (pair * int) list

  (* Each line has a call, the pieces on its board, and the right answer. *)
  val cases = "\
\@CASES@"

  fun say text = (TextIO.output (TextIO.stdOut, text); TextIO.flushOut TextIO.stdOut)

  (* What some work prints, which then stays off the screen. *)
  fun printed work =
      let
          val (file, screen) = (OS.FileSys.tmpName (), TextIO.getOutstream TextIO.stdOut)
          val kept = TextIO.openOut file
          val () = TextIO.setOutstream (TextIO.stdOut, TextIO.getOutstream kept)
          val fault = (work (); NONE) handle error => SOME error
          val () = (TextIO.flushOut TextIO.stdOut; TextIO.setOutstream (TextIO.stdOut, screen))
          val input = (TextIO.closeOut kept; TextIO.openIn file)
          val text = TextIO.inputAll input before (TextIO.closeIn input; OS.FileSys.remove file)
      in
          (text, fault)
      end

  fun mark ~1 = #"*" | mark 1 = #"O" | mark 0 = #"." | mark _ = #"?"

  (* The player's mark, then each square's from the top left.  "?" is a square with two pieces. *)
  fun marks ((player, pieces) : state) =
      let
          fun square n =
              case List.filter (fn (at, _) => at = (n mod 8 + 1, 8 - n div 8)) pieces of
                  [] => #"." | [(_, c)] => if c = 0 then #"?" else mark c | _ => #"?"
          val grid = List.tabulate (64, square)
          val isWhole = length (List.filter (fn c => c <> #".") grid) = length pieces
      in
          implode (mark player :: grid) ^ (if isWhole then "" else "!")
      end

  (* The same for a printed board, whose spacing, labels and letter case are free. *)
  fun readBoard text =
      let
          val lines = String.tokens (fn c => c = #"\n" orelse c = #":") (String.map Char.toUpper text)
          fun marksIn line = String.translate (fn c => if Char.contains ".*O" c then str c else "") line
          val (rows, others) = List.partition (fn line => size (marksIn line) = 8) lines
          fun side word =
              if word = "*" orelse word = "BLACK" then SOME "*"
              else if word = "O" orelse word = "WHITE" then SOME "O" else NONE
          val words = String.tokens (fn c => not (Char.isAlpha c orelse c = #"*")) (String.concatWith " " others)
      in
          case List.mapPartial side words of
              player :: _ => if length rows = 8 then player ^ concat (map marksIn rows) else text
            | [] => text
      end

  (* Your functions, by name.  Each takes a position, a state and a direction. *)
  val yours : (string * (pair * state * pair -> string)) list ref = ref []
  fun join (name, answer) = yours := (name, answer) :: !yours
  fun number n = String.map (fn #"~" => #"-" | c => c) (Int.toString n)
  fun shown work = case printed work of (text, NONE) => readBoard text | (_, SOME error) => raise error

  (* Compiling each by itself keeps one that is missing from stopping the others. *)
  fun compile (name, answers) =
      let
          val file = OS.FileSys.tmpName ()
          fun attempt answer =
              let
                  val out = TextIO.openOut file
                  val code = "val () = Check.join (\"" ^ name ^ "\", fn (p, s, d) => " ^ answer ^ ");"
              in
                  TextIO.output (out, code); TextIO.closeOut out;
                  not (isSome (#2 (printed (fn () => use file))))
              end
      in
          ignore (List.exists attempt answers); OS.FileSys.remove file
      end

  fun sideBySide boards =
      let
          fun row (n, (title, board)) =
              if n = 0 then "  " ^ title
              else if n = 1 then "  " ^ String.substring (board, 0, 1) ^ " to move"
              else if n = 10 then "  1 2 3 4 5 6 7 8"
              else Int.toString (10 - n)
                   ^ String.translate (fn c => " " ^ str c) (String.substring (board, 8 * n - 15, 8))
          fun line n = "    " ^ concat (map (fn board => StringCvt.padRight #" " 22 (row (n, board))) boards)
      in
          app (fn n => say (line n ^ "\n")) (List.tabulate (11, fn n => n))
      end

  fun pair (x, y) = "(" ^ Int.toString x ^ "," ^ Int.toString y ^ ")"
  fun call (name, p, (player, pieces), d) =
      let
          fun piece (at, c) = "(" ^ pair at ^ "," ^ Int.toString c ^ ")"
          val s = "(" ^ Int.toString player ^ ",[" ^ String.concatWith "," (map piece pieces) ^ "])"
      in
          name ^ (case name of
                      "legalpos" => pair p
                    | "show" => s
                    | "flanks" => "(" ^ pair p ^ "," ^ s ^ "," ^ pair d ^ ")"
                    | _ => "(" ^ pair p ^ "," ^ s ^ ")") ^ ";"
      end

  fun isBoard text = size text >= 65 andalso not (CharVector.exists Char.isSpace text)
  fun explain (name, p, s, d, expected, got) =
      (say ("FAIL " ^ name ^ "\n    " ^ call (name, p, s, d) ^ "\n");
       if isBoard got then () else
       say ("    " ^ (if isBoard expected then "" else "expected " ^ expected ^ ", but ") ^ "yours gives " ^ got ^ "\n");
       if isBoard got andalso size got > 65 then say "    Yours has a piece twice, or off the board.\n" else ();
       if name = "legalpos" then () else
       sideBySide (List.filter (isBoard o #2) [("given", marks s), ("expected", expected), ("yours", got)]))

  fun progress text = say ("\r" ^ String.substring (StringCvt.padRight #" " 79 text, 0, 79) ^ "\r")
  fun integers text = List.mapPartial Int.fromString (String.tokens Char.isSpace text)
  fun triples (x :: y :: c :: rest) = ((x, y), c) :: triples rest
    | triples _ = []

  fun passes (name, answer) line =
      case (String.fields (fn c => c = #"|") line, integers line) of
          ([_, pieces, expected], x :: y :: dx :: dy :: player :: _) =>
          let
              val (p, s, d) = ((x, y), (player, triples (integers pieces)), (dx, dy))
              val () = progress (call (name, p, s, d))
              val got = answer (p, s, d) handle error => "the exception " ^ exnMessage error
          in
              got = expected orelse (progress ""; explain (name, p, s, d, expected, got); false)
          end
        | _ => true

  (* NONE for a function that has no cases here. *)
  fun verdict name =
      case (List.filter (String.isPrefix (name ^ " ")) (String.tokens (fn c => c = #"\n") cases),
            List.find (fn (known, _) => known = name) (!yours)) of
          ([], _) => NONE
        | (_, NONE) => (say ("FAIL " ^ name ^ " is missing, or does not have the handout's type\n"); SOME false)
        | (lines, SOME function) =>
          SOME (List.all (passes function) lines andalso (progress ""; say ("ok   " ^ name ^ "\n"); true))

  val loads = ref true
  fun load () =
      (say "Loading hw1.sml, with the test cases at its end...\n";
       case printed (fn () => use "hw1.sml") of
           (_, NONE) => ()
         | (text, SOME error) =>
           (loads := false;
            say (String.concatWith "\n" (List.filter (String.isSubstring "rror") (String.tokens (fn c => c = #"\n") text)));
            say ("\nFAIL hw1.sml stops early, with " ^ exnMessage error ^ "\n")))

  fun finish () : unit =
      let
          val verdicts = List.mapPartial verdict ["legalpos", "color", "emptysquare", "flanks", "move", "show"]
          val passed = length (List.filter (fn ok => ok) verdicts)
          val failed = length verdicts - passed + (if !loads then 0 else 1)
      in
          say (Int.toString passed ^ " passed, " ^ Int.toString failed ^ " failed\n");
          OS.Process.terminate (if failed = 0 then OS.Process.success else OS.Process.failure)
      end
end :
sig
  val load : unit -> unit
  val compile : string * string list -> unit
  val join : string * ((int * int) * (int * ((int * int) * int) list) * (int * int) -> string) -> unit
  val marks : int * ((int * int) * int) list -> string
  val number : int -> string
  val shown : (unit -> unit) -> string
  val finish : unit -> unit
end;

val () = Check.load ();

val () = List.app Check.compile [
  ("legalpos", ["Bool.toString (legalpos p)"]),
  ("color", ["Check.number (color (p, s))", "Check.number (color p s)"]),
  ("emptysquare", ["Bool.toString (emptysquare (p, s))", "Bool.toString (emptysquare p s)"]),
  ("flanks", ["Check.number (flanks (p, s, d))", "Check.number (flanks p s d)"]),
  ("move", ["Check.marks (move (p, s))", "Check.marks (move p s)"]),
  ("show", ["Check.shown (fn () => show s)"])];

val () = Check.finish ();
