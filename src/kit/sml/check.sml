(* Checks hw1.sml.  In this folder, start Poly/ML or SML/NJ and type:  use "check.sml";
   You need not read or change this file. *)

structure SelfCheck' =
struct
  type pair = int * int
  type state = int * (pair * int) list

  (* A case has a call, the pieces on its board, the right answer, a letter for the fault in each
     character of a wrong one, the call in words, and why the answer is right. *)
  val data = map (String.fields (fn c => c = #"|")) (String.tokens (fn c => c = #"\n") "\
\@CASES@")
  val names = ["legalpos", "color", "emptysquare", "flanks", "move", "show"]

  fun lookUp key = Option.map (fn fields => List.nth (fields, 1)) (List.find (fn fields => hd fields = key) data)
  fun among items (item : string) = List.exists (fn one => one = item) items
  fun linesOf text = String.tokens (fn c => c = #"\n") text
  fun say line = (TextIO.output (TextIO.stdOut, line ^ "\n"); TextIO.flushOut TextIO.stdOut)
  fun indented lines = map (fn line => "    " ^ line) lines

  (* ---------- Running your code, with no keyboard, no screen and a limit of time ---------- *)

  datatype 'a outcome = Gives of 'a | Fails of string | Endless
  fun isEndless Endless = true | isEndless _ = false
  exception WantsInput and Exits

  (* It does some work until it is told that it is late. Each compiler has its own way. *)
  val limiter = ref (fn (_ : unit -> bool, work : unit -> unit) => work ())
  val limiters = [
    "val () = SelfCheck'.limiter := (fn (isLate, work) => let\
    \  val (lock, signal, isDone) = (Thread.Mutex.mutex (), Thread.ConditionVar.conditionVar (), ref false)\
    \  fun finish () = (Thread.Mutex.lock lock; isDone := true; Thread.ConditionVar.signal signal; Thread.Mutex.unlock lock)\
    \  val worker = Thread.Thread.fork (fn () => (work (); finish ()),\
    \    [Thread.Thread.MaximumMLStack (SOME 20000000), Thread.Thread.InterruptState Thread.Thread.InterruptAsynch])\
    \  fun soon () = Time.+ (Time.now (), Time.fromMilliseconds 50)\
    \  fun awaitEnd () = if Thread.Thread.isActive worker then (OS.Process.sleep (Time.fromMilliseconds 1); awaitEnd ()) else ()\
    \  fun kill () = if Thread.Thread.equal (Thread.Thread.self (), worker) orelse not (Thread.Thread.isActive worker) then ()\
    \    else (Thread.Thread.kill worker; awaitEnd ())\
    \  fun wait () = if !isDone then () else if isLate () then SelfCheck'.whileReading kill\
    \    else (ignore (Thread.ConditionVar.waitUntil (signal, lock, soon ())); wait ())\
    \  in Thread.Mutex.lock lock; wait (); Thread.Mutex.unlock lock end)",
    "val () = SelfCheck'.limiter := (fn (isLate, work) => (SMLofNJ.Cont.callcc (fn stop =>\
    \  (ignore (Signals.setHandler (Signals.sigALRM, Signals.HANDLER (fn (_, _, goOn) => if isLate () then stop else goOn)));\
    \   SMLofNJ.IntervalTimer.setIntTimer (SOME (Time.fromMilliseconds 50));\
    \   work ()));\
    \  SMLofNJ.IntervalTimer.setIntTimer NONE))"]

  val seconds = real (valOf (Int.fromString (valOf (lookUp "seconds"))))
  (* Once something has not finished, what follows is given less time. *)
  val patience = ref 1.0
  fun clock () =
      let val (processor, wall) = (Timer.startCPUTimer (), Timer.startRealTimer ())
      in fn () => Time.toReal (#usr (Timer.checkCPUTimer processor)) > !patience * seconds
                  orelse Time.toReal (Timer.checkRealTimer wall) > !patience * 10.0 * seconds
      end

  (* The start of what has been printed, latest part first. *)
  val output = ref ([] : string list)
  fun printed () = (TextIO.flushOut TextIO.stdOut; concat (rev (!output)))
  fun catcher () =
      let
          val room = ref 200000
          fun keep text = (if !room > 0 then (output := text :: !output; room := !room - size text) else (); size text)
      in
          output := [];
          TextIO.StreamIO.mkOutstream (TextPrimIO.WR
            {name = "caught", chunkSize = 4096, close = ignore, ioDesc = NONE,
             writeVec = SOME (keep o CharVectorSlice.vector), writeArr = SOME (keep o CharArraySlice.vector),
             writeVecNB = NONE, writeArrNB = NONE, block = NONE, canOutput = NONE,
             getPos = NONE, setPos = NONE, endPos = NONE, verifyPos = NONE}, IO.NO_BUF)
      end
  (* A thread that is killed in the middle of a read would keep the keyboard's lock for ever.  So the
     killing is done from inside a read of our own, which holds that lock. *)
  val onRead = ref (fn () => ())
  fun whileReading action = (onRead := action; (ignore (TextIO.inputLine TextIO.stdIn) handle _ => ()); action (); onRead := (fn () => ()))
  fun noKeyboard () =
      TextIO.StreamIO.mkInstream (TextPrimIO.RD
        {name = "no keyboard", chunkSize = 1, close = ignore, ioDesc = NONE, avail = fn () => NONE,
         readVec = SOME (fn _ => (!onRead (); raise WantsInput)), readArr = NONE, readVecNB = NONE, readArrNB = NONE,
         block = NONE, canInput = NONE, getPos = NONE, setPos = NONE, endPos = NONE, verifyPos = NONE}, "")

  fun failure (IO.Io {cause = WantsInput, ...}) = failure WantsInput
    | failure WantsInput = Fails "waits for input"
    | failure Exits = Fails "exits"
    | failure (Fail why) = Fails ("raises Fail \"" ^ why ^ "\"")
    | failure error =
      case exnName error of
          "Interrupt" => Endless                            (* Poly/ML is out of stack. *)
        | "ExnDuringExecution" => Fails "stops early"       (* SML/NJ's `use` hides the cause. *)
        | name => Fails ("raises " ^ name)

  fun attempt work =
      let
          val (screen, keyboard) = (TextIO.getOutstream TextIO.stdOut, TextIO.getInstream TextIO.stdIn)
          val outcome = ref Endless
      in
          TextIO.setOutstream (TextIO.stdOut, catcher ());
          TextIO.setInstream (TextIO.stdIn, noKeyboard ());
          !limiter (clock (), fn () => outcome := (Gives (work ()) handle error => failure error));
          TextIO.setOutstream (TextIO.stdOut, screen);
          TextIO.setInstream (TextIO.stdIn, keyboard);
          (case !outcome of Endless => patience := 0.2 | _ => ());
          !outcome
      end

  (* ---------- Loading hw1.sml, so that one declaration that fails spoils no other ---------- *)

  val scratch = OS.FileSys.tmpName ()
  fun run code =
      let val file = TextIO.openOut scratch
      in TextIO.output (file, code ^ "\n;"); TextIO.closeOut file; attempt (fn () => use scratch)
      end
  fun runs code = case run code of Gives () => true | _ => false

  (* The compiler's words, from its first error on, with your file's name in them. *)
  fun complaint () =
      let
          fun fromError lines = case lines of line :: rest => if String.isSubstring "rror" line then lines else fromError rest | [] => []
          fun renamed line =
              let val (_, rest) = Substring.position (OS.Path.file scratch) (Substring.full line)
              in if Substring.isEmpty rest then line else "hw1.sml" ^ Substring.string (Substring.triml (size (OS.Path.file scratch)) rest)
              end
          fun upToNext (line :: rest, room) =
              if room = 0 orelse String.isPrefix "hw1.sml" line then [] else line :: upToNext (rest, room - 1)
            | upToNext ([], _) = []
      in
          case map renamed (fromError (linesOf (printed ()))) of first :: rest => first :: upToNext (rest, 12) | [] => []
      end

  (* Each word and sign of a text, with where it starts. Comments are left out. *)
  fun tokens text =
      let
          fun char at = if at < size text then String.sub (text, at) else #"\000"
          fun past isIn at = if isIn (char at) then past isIn (at + 1) else at
          fun comment (at, 0) = SOME at
            | comment (at, depth) =
              case (char at, char (at + 1)) of
                  (#"(", #"*") => comment (at + 2, depth + 1)
                | (#"*", #")") => comment (at + 2, depth - 1)
                | _ => if at >= size text then NONE else comment (at + 1, depth)
          fun quoted at =
              if at >= size text orelse char at = #"\n" then at
              else if char at = #"\\" then quoted (past Char.isSpace (at + 1) + 1)
              else if char at = #"\"" then at + 1 else quoted (at + 1)
          fun isInWord c = Char.isAlphaNum c orelse Char.contains "_'." c
          fun from at =
              if at >= size text then [] else
              case if (char at, char (at + 1)) = (#"(", #"*") then comment (at + 2, 1) else NONE of
                  SOME next => from next
                | NONE =>
                  if Char.isSpace (char at) then from (at + 1) else
                  let val next = if char at = #"\"" then Int.min (quoted (at + 1), size text) else Int.max (past isInWord at, at + 1)
                  in (String.substring (text, at, next - at), at) :: from next
                  end
      in
          from 0
      end

  val opens = among ["(", "[", "{", "let", "local", "struct", "sig", "abstype"]
  val closes = among [")", "]", "}", "end"]
  val declares = among ["val", "fun", "type", "datatype", "abstype", "exception", "local", "open",
                        "infix", "infixr", "nonfix", "structure", "signature", "functor"]

  (* Cuts tokens at each outermost semicolon, and before each outermost word that isCut. *)
  fun parts isCut all =
      let
          fun close (part, rest) = if null part then rest else rev part :: rest
          fun walk ([], _, part) = close (part, [])
            | walk ((token as (word, _)) :: rest, depth, part) =
              let val deeper = if opens word then depth + 1 else if closes word then depth - 1 else depth
              in if depth <= 0 andalso word = ";" then close (part, walk (rest, 0, []))
                 else if depth <= 0 andalso isCut word then close (part, walk (rest, deeper, [token]))
                 else walk (rest, deeper, token :: part)
              end
      in
          walk (all, 0, [])
      end

  (* Your functions, by name. Each takes a position, a state and a direction. *)
  val yours : (string * (pair * state * pair -> string)) list ref = ref []
  fun join (name, answer) = yours := (name, answer) :: !yours
  fun yourFunction name = Option.map #2 (List.find (fn (known, _) => known = name) (!yours))

  (* A function in a structure is called by a longer name. *)
  val fullNames : (string * string) list ref = ref []

  (* Tupled or curried, it is the same to the grader. *)
  fun joins prefix name =
      let
          val (encoder, shapes) =
              case name of
                  "legalpos" => ("truth", ["p''", "(#1 p'') (#2 p'')"])
                | "color" => ("number", ["(p'', s'')", "p'' s''"])
                | "emptysquare" => ("truth", ["(p'', s'')", "p'' s''"])
                | "flanks" => ("number", ["(p'', s'', d'')", "p'' s'' d''", "(p'', s'') d''", "p'' (s'', d'')"])
                | "move" => ("marks", ["(p'', s'')", "p'' s''"])
                | "choose" => ("pair", ["s''"])
                | _ => ("shown s''", ["s''"])
          fun code shape = concat ["val () = SelfCheck'.join (\"", name, "\", fn (p'', s'', d'') => SelfCheck'.",
                                   encoder, " (", prefix, name, " ", shape, "))"]
      in
          List.exists (runs o code) shapes andalso (fullNames := (name, prefix ^ name) :: !fullNames; true)
      end

  datatype trouble = Uncompiled of string list | Stops of string
  val hasCompiled = ref false

  (* The names that were never bound because their declaration stopped, each with the cause. *)
  val lost : (string * string) list ref = ref []
  fun causeOfLoss words = Option.map #2 (List.find (among words o #1) (!lost))
  fun lose (words, cause) =
      let fun bound ("=" :: _) = []
            | bound (":" :: _) = []
            | bound (word :: rest) = if Char.isAlpha (String.sub (word, 0)) andalso not (declares word) then word :: bound rest else bound rest
            | bound [] = []
      in lost := map (fn name => (name, cause)) (if declares (hd words) then bound words else ["it"]) @ !lost
      end

  (* Where each part that does not finish starts and ends. Such a part is not run a second time. *)
  val endless : pair list ref = ref []

  (* What goes wrong as the file is loaded, in order. *)
  fun load text =
      let
          fun breaksBefore at = String.translate (fn #"\n" => "\n" | _ => "") (String.substring (text, 0, at))
          fun loadPart part =
              let
                  val ((first, start), (last, lastStart)) = (hd part, List.last part)
                  val code = (if declares first then "" else "val it = ") ^ String.substring (text, start, lastStart + size last - start)
                  val () = hasCompiled := false
                  val span = (start, lastStart)
                  val outcome = if List.exists (fn known => known = span) (!endless) then Endless
                                else run ("val () = SelfCheck'.compiled () " ^ breaksBefore start ^ code)
                  val () = if isEndless outcome then endless := span :: !endless else ()
                  val words = map #1 part
                  fun stops how =
                      let val cause = "line " ^ Int.toString (size (breaksBefore start) + 1) ^ " " ^ how
                      in lose (words, cause); [Stops cause]
                      end
                  (* It is no fault to use a name that an earlier test stopped before it could bind. *)
                  fun fails () = case causeOfLoss words of SOME cause => (lose (words, cause); []) | NONE => [Uncompiled (complaint ())]
                  fun isNew name = not (isSome (yourFunction name)) andalso among words name
              in
                  case (outcome, parts declares part) of
                      (* They are taken at once, since a later test may take their names. *)
                      (Gives (), _) => (app (ignore o joins "") (List.filter isNew names); [])
                    | (_, smaller as _ :: _ :: _) => List.concat (map loadPart smaller)
                    | (Fails how, _) => if !hasCompiled then stops how else fails ()
                    | (Endless, _) => stops "does not finish"
              end
          val all = tokens text
          fun structures (("structure", _) :: (name, _) :: rest) = name ^ "." :: structures rest
            | structures (_ :: rest) = structures rest
            | structures [] = []
          val _ = runs "structure OS'' = OS structure OS = struct open OS structure Process = struct open Process\
                       \ fun exit (_ : status) = raise SelfCheck'.Exits val terminate = exit end end"
          val troubles = List.concat (map loadPart (parts (fn _ => false) all))
      in
          ignore (runs "structure OS = OS''");
          app (fn name => ignore (List.exists (fn prefix => joins prefix name) ("" :: structures all))) ("choose" :: names);
          patience := 1.0;
          troubles
      end
  fun compiled () = hasCompiled := true

  (* ---------- Writing an answer down ---------- *)

  exception Unusable of string
  val (truth, number) = (Bool.toString, Int.toString)
  fun pair (x, y) = "(" ^ number x ^ "," ^ number y ^ ")"
  fun mark ~1 = #"*" | mark 1 = #"O" | mark _ = #"?"

  (* The player's mark, then each square's from the top left.  "2" is a square with two pieces. *)
  fun marks ((player, pieces) : state) =
      let
          val squares = List.tabulate (64, fn n => (n mod 8 + 1, 8 - n div 8))
          fun square at = case List.filter (fn piece => #1 piece = at) pieces of [] => #"." | [(_, c)] => mark c | _ => #"2"
      in
          if List.all (fn (at, _) => List.exists (fn square => square = at) squares) pieces then implode (mark player :: map square squares)
          else raise Unusable "puts a piece off the board"
      end

  (* The same for what show has printed. Its spacing, labels, colours and letter case are free. *)
  fun shown ((player, _) : state) _ =
      let
          fun afterColour part = Substring.string (Substring.triml 1 (Substring.dropl (not o Char.isAlpha) (Substring.full part)))
          val parts = String.fields (fn c => c = #"\027") (String.map Char.toUpper (printed ()))
          val plain = concat (hd parts :: map (fn part => if String.isPrefix "[" part then afterColour part else part) (tl parts))
          fun only isKept = String.translate (fn c => if isKept c then str c else "")
          fun row line =
              let
                  val line = only (not o Char.isSpace) line
                  val line = if String.isPrefix "ROW" line then String.extract (line, 3, NONE) else line
                  val found = only (Char.contains ".*O") line
              in
                  if size (only (fn c => Char.isAlpha c andalso c <> #"O") line) > 3 then NONE
                  else if size found = 8 then SOME found
                  else if size found = 9 andalso CharVector.exists Char.isDigit line andalso String.isPrefix "." found
                  then SOME (String.extract (found, 1, NONE)) else NONE
              end
          val lines = String.tokens (Char.contains "\n:") plain
          val rows = List.mapPartial row lines
          val prose = String.concatWith " " (List.filter (not o isSome o row) lines)
          val words = String.tokens (fn c => not (Char.isAlphaNum c)) prose
          fun says word = String.isSubstring word prose
          val minusOne = says "~1" orelse says "-1"
          fun isNamed ~1 = says "*" orelse says "BLACK" orelse minusOne
            | isNamed _ = among words "O" orelse says "WHITE" orelse (among words "1" andalso not minusOne)
      in
          if length rows <> 8 then raise Unusable "shows nothing that can be read as a board"
          else str (mark (getOpt (List.find isNamed [player, ~player], 0))) ^ concat rows
      end

  (* ---------- Asking the cases ---------- *)

  fun integers text = List.mapPartial Int.fromString (String.tokens Char.isSpace text)
  fun triples (x :: y :: c :: rest) = ((x, y), c) :: triples rest
    | triples _ = []

  type asked = {arguments : pair * state * pair, expected : string, letters : string, question : string, why : string list}
  fun casesOf name : asked list =
      let
          fun read (head :: pieces :: expected :: letters :: question :: why) =
              (case (String.isPrefix (name ^ " ") head, integers head) of
                   (true, [x, y, dx, dy, player]) =>
                   SOME {arguments = ((x, y), (player, triples (integers pieces)), (dx, dy)),
                         expected = expected, letters = letters, question = question, why = why}
                 | _ => NONE)
            | read _ = NONE
      in
          List.mapPartial read data
      end

  (* Each case, its outcome and what it printed, up to the first call that does not finish. *)
  fun ask _ [] = []
    | ask function ((one : asked) :: rest) =
      let
          val outcome = case attempt (fn () => Gives (function (#arguments one)) handle Unusable how => Fails how) of
                            Gives inner => inner | Fails how => Fails how | Endless => Endless
          val result = (one, outcome, concat (rev (!output)))
      in
          result :: (if isEndless outcome then [] else ask function rest)
      end

  fun isBoard text = size text = 65

  (* The letter of a result's first fault.  Calls that give no answer come before all others. *)
  fun letterOf ({expected, letters, ...} : asked, Gives got, _) =
      if got = expected then NONE
      else if not (isBoard expected) then SOME (String.sub (letters, 0))
      else CharVector.foldli (fn (n, c, first) =>
                                 if c = String.sub (expected, n) then first else
                                 let val letter = if c = #"2" then c else String.sub (letters, n)
                                 in SOME (case first of SOME other => if other < letter then other else letter | NONE => letter)
                                 end) NONE got
    | letterOf (_, outcome, _) = SOME (if isEndless outcome then #" " else #"!")

  fun fingerprint results =
      CharVector.foldl (fn (c, sum) => (sum * 31 + ord c) mod 9999991) 1
                       (concat (map (fn (_, Gives got, _) => got | _ => "!") results))

  fun sideBySide boards =
      let
          fun row 0 (title, board) = title ^ ", " ^ String.substring (board, 0, 1) ^ " to move"
            | row 9 _ = "  1 2 3 4 5 6 7 8"
            | row n (_, board) = Int.toString (9 - n) ^ String.translate (fn c => " " ^ str c) (String.substring (board, 8 * n - 7, 8))
      in
          List.tabulate (10, fn n => concat (map (StringCvt.padRight #" " 22 o row n) boards))
      end

  fun call (name, (p, (player, pieces), d)) =
      let
          fun piece (at, c) = "(" ^ pair at ^ "," ^ number c ^ ")"
          val s = "(" ^ number player ^ ",[" ^ String.concatWith "," (map piece pieces) ^ "])"
          val arguments = case name of "legalpos" => [pair p] | "flanks" => [pair p, s, pair d]
                                     | "show" => [s] | "choose" => [s] | _ => [pair p, s]
          val name = #2 (valOf (List.find (fn (short, _) => short = name) (!fullNames)))
          val tupled = case arguments of [only] => name ^ only | _ => name ^ "(" ^ String.concatWith "," arguments ^ ")"
          val curried = String.concatWith " " (name :: arguments)
      in
          (if not (runs ("val _ = fn () => " ^ tupled)) andalso runs ("val _ = fn () => " ^ curried) then curried else tupled) ^ ";"
      end

  fun explanation (name, ({arguments as (_, given, _), expected, question, why, ...} : asked, outcome, text)) =
      let
          val got = case outcome of Gives got => got | _ => ""
          val boards = List.filter (isBoard o #2) [("given", marks given), ("expected", expected), ("yours", got)]
          val shownText = if name = "show" andalso got = "" then List.take (linesOf text, Int.min (length (linesOf text), 10)) else []
      in
          indented ([question ^ ":"]
                    @ (if name = "legalpos" then [] else sideBySide (if name = "show" then tl boards else boards))
                    @ (if null shownText then [] else "Yours prints:" :: indented (map String.toString shownText))
                    @ (if got = "" orelse isBoard got then [] else ["Yours gives " ^ got ^ "."]) @ why)
          @ ["To see it yourself, paste this at the prompt:", "    " ^ call (name, arguments)]
          @ (if isEndless outcome then ["It will not return, so stop it with Ctrl-C."] else [])
      end

  (* NONE if all is well.  Otherwise what is wrong, and the lines that explain it. *)
  fun fault (name, function) =
      let
          val results = ask function (casesOf name)
          fun earlier (result, first) =
              case (letterOf result, first) of
                  (SOME letter, SOME (other, _)) => if letter < other then SOME (letter, result) else first
                | (SOME letter, NONE) => SOME (letter, result)
                | (NONE, _) => first
          fun words (letter, (_, outcome, _)) =
              case (lookUp ("mistake " ^ name ^ " " ^ number (fingerprint results)), outcome) of
                  (_, Endless) => "does not finish"
                | (SOME mistake, _) => mistake
                | (_, Fails how) => how
                | _ => valOf (lookUp ("words " ^ str letter))
      in
          Option.map (fn first => (name ^ " " ^ words first, explanation (name, #2 first))) (foldl earlier NONE results)
      end

  fun absence name =
      if not (runs ("val _ = " ^ name)) then (name ^ " is not defined" ^ (case causeOfLoss [name] of SOME cause => ", because " ^ cause | NONE => ""), [])
      else (name ^ " does not have the handout's type",
            ["    It should be " ^ valOf (lookUp ("type " ^ name))])

  (* The extra credit is not counted.  Its first fault is explained only when nothing else is wrong. *)
  fun tryPlayer isExplained =
      case yourFunction "choose" of
          NONE => if runs "val _ = choose" then say "note choose is not tried, since its type is not state -> position" else ()
        | SOME function =>
          let
              val all = casesOf "choose"
              fun isLegal ({expected, ...} : asked, Gives got, _) = String.isSubstring got expected
                | isLegal _ = false
              val (legal, wrong) = List.partition isLegal (ask function all)
              val count = "is legal on " ^ number (length legal) ^ " of " ^ number (length all) ^ " positions"
              fun how (_, Gives got, _) = "plays " ^ got
                | how (_, Fails words, _) = words
                | how (_, Endless, _) = "does not finish"
          in
              case wrong of
                  [] => say ("ok   choose " ^ count)
                | first :: _ =>
                  app say ("note choose " ^ count ^ ". On one, it " ^ how first
                           :: (if isExplained then explanation ("choose", first) else []))
          end

  (* ---------- The report ---------- *)

  fun textOf name = let val file = TextIO.openIn name in TextIO.inputAll file before TextIO.closeIn file end

  (* It leaves out a byte-order mark, and makes plain text of UTF-16. *)
  fun loadYours () =
      let val text = String.translate (fn #"\000" => "" | c => str c) (textOf "hw1.sml")
          val mark = List.find (fn mark => String.isPrefix mark text) ["\239\187\191", "\255\254", "\254\255"]
      in load (String.extract (text, size (getOpt (mark, "")), NONE))
      end

  fun check () =
      let
          val troubles = loadYours ()
          val asked = List.filter (not o null o casesOf) names
          fun firstError (Uncompiled lines :: _) = SOME lines
            | firstError (Stops _ :: rest) = firstError rest
            | firstError [] = NONE
          val error = Option.map (fn lines => ("hw1.sml does not compile", indented lines)) (firstError troubles)
          fun tell (SOME (words, _)) _ = say ("FAIL " ^ words)
            | tell NONE name = say ("ok   " ^ name)
          fun verdict name =
              case (yourFunction name, error) of
                  (NONE, SOME _) => (say ("--   " ^ name ^ " is not checked until the file compiles"); NONE)
                | (function, _) =>
                  let val found = case function of SOME function => fault (name, function) | NONE => SOME (absence name)
                  in tell found name; SOME found
                  end
          val () = if isSome error then tell error "" else ()
          val verdicts = List.mapPartial verdict asked
          val faults = List.mapPartial (fn found => found) (error :: verdicts)
      in
          tryPlayer (null faults);
          case (faults, troubles) of
              ((words, lines) :: _, _) => app say ("" :: ("Fix this next: " ^ words ^ ".") :: lines)
            | ([], Stops how :: _) => say ("As hw1.sml is loaded, " ^ how ^ ". What a test does as it runs is not marked.")
            | _ => ();
          (length (List.filter (not o isSome) verdicts), length faults)
      end

  (* It gives whether all is well. *)
  fun report () =
      let val (passed, failed) = check () handle IO.Io {name, ...} => (say ("FAIL " ^ name ^ " cannot be opened from this folder"); (0, 1))
      in say (number passed ^ " passed, " ^ number failed ^ " failed"); failed = 0
      end

  (* A prompt remembers what an older hw1.sml defined, and that could hide an error.  So another ML
     is started to do the checking, and this one only loads your file.  It gives false if it cannot. *)
  val endlessTag = "SELF_CHECK_ENDLESS"
  fun reportAfresh () =
      let
          val option = if runs "val _ = PolyML.print_depth" then "--script " else ""
          val _ = OS.Process.system (concat [endlessTag, "=yes \"", CommandLine.name (), "\" ", option,
                                             "check.sml </dev/null >\"", scratch, "\" 2>&1"])
          fun isVerdict line = List.exists (fn start => String.isPrefix start line) ["ok   ", "FAIL "]
          fun fromVerdict (lines as line :: rest) = if isVerdict line then lines else fromVerdict rest
            | fromVerdict [] = []
          val (spans, lines) = List.partition (String.isPrefix endlessTag) (fromVerdict (String.fields (fn c => c = #"\n") (textOf scratch)))
          fun span line = case integers line of [start, last] => SOME (start, last) | _ => NONE
      in
          not (null spans) andalso
          (endless := List.mapPartial span spans;
           (ignore (loadYours ()) handle IO.Io _ => ());
           app say (List.take (lines, length lines - 1));
           true)
      end

  (* ML is quit only if it was started just to run this file, so that a script can read the status. *)
  fun main () =
      let
          val _ = List.exists runs limiters
          val isScript = isSome (OS.Process.getEnv endlessTag) orelse among (CommandLine.arguments ()) "--script"
                         orelse runs "val true = List.exists (String.isSuffix \"check.sml\") (SMLofNJ.getAllArgs ())\
                                     \ andalso not (Posix.ProcEnv.isatty Posix.FileSys.stdin)"
          val isFine = if isScript then report () else reportAfresh () orelse report ()
          val spans = map (fn (start, last) => " " ^ number start ^ " " ^ number last) (!endless)
      in
          if isSome (OS.Process.getEnv endlessTag) then app (fn span => say (endlessTag ^ span)) ("" :: spans) else ();
          OS.FileSys.remove scratch;
          if isScript then OS.Process.terminate (if isFine then OS.Process.success else OS.Process.failure) else ()
      end
end :
sig
  exception Exits
  val limiter : ((unit -> bool) * (unit -> unit) -> unit) ref
  val whileReading : (unit -> unit) -> unit
  val compiled : unit -> unit
  val join : string * ((int * int) * (int * ((int * int) * int) list) * (int * int) -> string) -> unit
  val truth : bool -> string
  val number : int -> string
  val pair : int * int -> string
  val marks : int * ((int * int) * int) list -> string
  val shown : int * ((int * int) * int) list -> 'a -> string
  val main : unit -> unit
end;

val () = SelfCheck'.main ();
