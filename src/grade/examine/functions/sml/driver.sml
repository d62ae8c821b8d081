(* Standard ML's side of the protocol in `protocol.rs`.

   It is plain Standard ML, compiled before the student can redefine anything. Compiling it is a
   third of the time that a submission takes, so it uses little of the Basis. The student's code
   can see only the structure at the end. *)
local
  type pieces = ((int * int) * int) list

  val orders = ref (TextIO.inputN (TextIO.stdIn, valOf (Int.fromString (valOf (TextIO.inputLine TextIO.stdIn)))))
  val at = ref 0
  fun next () = ord (String.sub (!orders, !at)) before at := !at + 1
  (* A number ends at a space or a line end. *)
  fun digits n = case next () of 45 => ~ (digits 0) | c => if c < 48 then n else digits (10 * n + c - 48)
  fun pieces () = case next () of 10 => [] | x => ((x - 48, next () - 48), next () - 49) :: pieces ()

  fun spelt n =
      if n < 0 then (if n = ~1 then "~1" else Int.toString n)
      else if n < 10 then String.str (chr (48 + n)) else spelt (n div 10) ^ spelt (n mod 10)
  fun listed (((x, y), c) :: rest, n) =
      if n = 200 then [] else " " :: spelt x :: " " :: spelt y :: " " :: spelt c :: listed (rest, n + 1)
    | listed _ = []

  val answers = TextIO.mkOutstream (TextIO.getOutstream TextIO.stdOut)
  val held = ref ([] : string list)
  fun flush () = (TextIO.output (answers, concat (rev (!held))); TextIO.flushOut answers; held := [])
  fun hold line = (held := "\n" :: line :: "@outflank " :: !held; if length (!held) > 90 then flush () else ())
  fun answer line = (hold line; flush ())
  fun finish () = (flush (); OS.Process.terminate OS.Process.success) : unit

  (* All that is printed, by the student or the compiler, is caught here. *)
  exception EndlessPrinting
  val output = ref ([] : string list)
  val room = ref 0
  val isPlaying = ref false
  fun keep text =
      if !isPlaying then size text
      else if !room < 0 then raise EndlessPrinting
      else (output := text :: !output; room := !room - size text; size text)
  fun caught () = CharVector.map (fn #"\n" => #"\031" | c => c) (concat (rev (!output)))
  val catcher = TextPrimIO.WR
      {name = "caught", chunkSize = 4096, close = ignore, ioDesc = NONE,
       writeVec = SOME (keep o CharVectorSlice.vector), writeArr = SOME (keep o CharArraySlice.vector),
       writeVecNB = NONE, writeArrNB = NONE, block = NONE, canOutput = NONE,
       getPos = NONE, setPos = NONE, endPos = NONE, verifyPos = NONE}

  val callers = Array.array (6, NONE : (int * int * int * int * int * pieces -> string) option)
  val steps = ref 0
  val isLoaded = ref false
  val isVaried = ref false

  fun code () = case digits 0 of count => substring (!orders, !at, count) before at := !at + count
  fun load text =
      let val part = TextIO.openOut "part.sml"
      in flush ();
         steps := 5000000;
         TextIO.output (part, text);
         TextIO.closeOut part;
         (use "part.sml"; "ok") handle _ => "error " ^ caught ()
      end
  fun loadText (varies, _, text) =
      case load (if varies then text else "Outflank'.forget ();" ^ text) of said => (isLoaded := (said = "ok"); isVaried := varies; said)
  fun loadCaller (f, text) = (Array.update (callers, f, NONE); if !isLoaded then load text else "error")

  fun halt (f, word) = if !isVaried then (Array.update (callers, f, NONE); word) else (hold word; finish (); "")
  fun call f =
      case (Array.sub (callers, f), (digits 0, digits 0, digits 0, digits 0, digits 0, pieces ())) of
          (NONE, _) => "unbound"
        | (SOME caller, arguments) =>
          (steps := 4000 + 2000 * length (#6 arguments); caller arguments)
          handle e => case exnName e of
                          "Interrupt" => halt (f, "endless")
                        | "OutOfSteps" => halt (f, "endless")
                        | "EndlessPrinting" => halt (f, "floods")
                        | name => "raises " ^ name

  fun obey () =
      (output := [];
       room := 200000;
       case chr (next ()) before at := !at + 1 of
           #"Q" => hold (call (digits 0))
         | #"C" => answer (call (digits 0))
         | #"B" => answer (loadCaller (digits 0, code ()))
         | #"K" => answer (digits 0; load (code ()))
         | #"P" => (isPlaying := true; answer "ok"; play ())
         | verb => answer (loadText (verb = #"V", digits 0, code ())))
  and play () =
      case TextIO.inputLine TextIO.stdIn of
          SOME order => (orders := order; at := 0; obey (); play ())
        | NONE => finish ()
in
  structure Outflank' =
  struct
    exception OutOfSteps
    fun step () = (steps := !steps - 1; !steps < 0)
    (* The file that is being loaded may hold a stand-in, which the student's code must not read. *)
    fun forget () = OS.FileSys.remove "part.sml"
    fun bind (f, caller) = Array.update (callers, f, SOME caller)
    fun truth answer = if answer then "truth true" else "truth false"
    fun number answer = "number " ^ spelt answer
    fun state (player, board : pieces) = concat ("state " :: spelt player :: listed (board, 0))
    fun optional (SOME answer) = state answer | optional NONE = "refuses"
    fun square (x, y) = "square " ^ spelt x ^ " " ^ spelt y
    fun optional_square (SOME at) = square at | optional_square NONE = "passes"
    fun squares answer = number (length answer)
    fun printed _ = (TextIO.flushOut TextIO.stdOut; "text " ^ caught ())
    fun text returned = (output := []; printed (keep returned))
    fun run version =
        (TextIO.setOutstream (TextIO.stdOut, TextIO.StreamIO.mkOutstream (catcher, IO.NO_BUF));
         answer ("ready " ^ version);
         while !at < size (!orders) do obey ();
         finish ())
  end

  (* The grader has put the student's other files in their place already. *)
  fun use (_ : string) = ()
end;
