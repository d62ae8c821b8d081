(* Reads a plan from standard input, to its end, before any code of the student's runs.
   Then it carries that out, and writes one numbered line to "replies" for each instruction.

   L n       load the next n characters          ok | error TEXT
   M n       the same, but stop on failure
   B f n     the same, unless f is bound         ok | error TEXT | bound
   R f n     unbind f, then load                 ok | error TEXT
   C f ...   call function f                     b | i | s | t, then the answer; raised NAME; absent
   Q f ...   the same, but the line may be held back, which is much quicker

   It is plain Standard ML, compiled before the student can redefine anything. Compiling it is a
   third of the time that a submission takes, so it uses little of the Basis. The student's code
   can see only the structure at the end, whose name the grader makes up for each file. *)
local
  type state = int * ((int * int) * int) list

  val plan = TextIO.inputAll TextIO.stdIn
  val at = ref 0
  fun next () = ord (String.sub (plan, !at)) before at := !at + 1
  (* A number ends at a space or a line end. *)
  fun digits n = case next () of 45 => ~ (digits 0) | c => if c < 48 then n else digits (10 * n + c - 48)
  fun pair () = (digits 0, digits 0)
  (* Each piece is three digits: x, y, and one more than its colour. *)
  fun pieces () = case next () of 10 => [] | x => ((x - 48, next () - 48), next () - 49) :: pieces ()

  fun spelt n =
      if n < 0 then (if n = ~1 then "~1" else Int.toString n)
      else if n < 10 then String.str (chr (48 + n)) else spelt (n div 10) ^ spelt (n mod 10)
  val replies = TextIO.openAppend "replies"
  val () = app OS.FileSys.remove ["replies", "driver.sml"]
  val held = ref ([] : string list)
  val number = ref 0
  fun hold line = (held := "\n" :: line :: " " :: spelt (!number) :: !held; number := !number + 1)
  fun flush () = (TextIO.output (replies, concat (rev (!held))); TextIO.flushOut replies; held := [])
  fun reply line = (hold line; flush ())
  fun finish () = (reply "finished"; OS.Process.terminate OS.Process.success) : unit

  (* All that is printed, by the student or the compiler, is caught here. *)
  exception EndlessPrinting
  val printed = ref ([] : string list)
  val room = ref 0
  fun keep text =
      if !room < 0 then raise EndlessPrinting
      else (printed := text :: !printed; room := !room - size text; size text)
  fun caught () = CharVector.map (fn #"\n" => #"\031" | c => c) (concat (rev (!printed)))
  val catcher = TextPrimIO.WR
      {name = "caught", chunkSize = 4096, close = ignore, ioDesc = NONE,
       writeVec = SOME (keep o CharVectorSlice.vector), writeArr = SOME (keep o CharArraySlice.vector),
       writeVecNB = NONE, writeArrNB = NONE, block = NONE, canOutput = NONE,
       getPos = NONE, setPos = NONE, endPos = NONE, verifyPos = NONE}

  val calls = Array.array (6, NONE : ((int * int) * state * (int * int) -> string) option)
  fun listed (((x, y), c) :: rest, n) =
      if n = 200 then [] else " " :: spelt x :: " " :: spelt y :: " " :: spelt c :: listed (rest, n + 1)
    | listed _ = []

  fun code () = case digits 0 of count => substring (plan, !at, count) before at := !at + count
  fun load text =
      let val part = TextIO.openOut "part.sml"
      in flush ();
         TextIO.output (part, text);
         TextIO.closeOut part;
         (use "part.sml"; "ok") handle _ => "error " ^ caught ()
      end

  fun call () =
      case (Array.sub (calls, digits 0), pair (), pair (), (digits 0, pieces ())) of
          (NONE, _, _, _) => "absent"
        | (SOME f, position, direction, s) =>
          f (position, s, direction)
          handle e => case exnName e of
                          "Interrupt" => (hold "endless"; finish (); "")
                        | "EndlessPrinting" => (hold "flood"; finish (); "")
                        | name => "raised " ^ name

  fun obey () =
      (printed := [];
       room := 200000;
       case chr (next ()) before at := !at + 1 of
           #"Q" => hold (call ())
         | #"C" => reply (call ())
         | #"L" => reply (load (code ()))
         | #"M" => (case load (code ()) of "ok" => reply "ok" | failure => (hold failure; finish ()))
         | #"R" => (Array.update (calls, digits 0, NONE); reply (load (code ())))
         | _ => (case (Array.sub (calls, digits 0), code ()) of
                     (NONE, text) => reply (load text)
                   | _ => reply "bound"))
in
  structure GRADER =
  struct
    fun bind (f, call) = Array.update (calls, f, SOME call)
    fun bool answer = if answer then "b 1" else "b 0"
    fun int answer = "i " ^ spelt answer
    fun state ((player, board) : state) = concat ("s " :: spelt player :: listed (board, 0))
    fun anything _ = (TextIO.flushOut TextIO.stdOut; "t " ^ caught ())
    fun printing () = anything ()
    fun text returned = anything (keep returned)
    fun run version =
        (TextIO.setOutstream (TextIO.stdOut, TextIO.StreamIO.mkOutstream (catcher, IO.NO_BUF));
         reply version;
         while !at < size plan do obey ();
         finish ())
  end

  (* The grader has put the student's other files in their place already. *)
  fun use (_ : string) = ()
end;
