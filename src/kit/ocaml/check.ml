(* Checks solution.ml. Run `ocaml check.ml`. You need not read or change this file. *)
#directory "+compiler-libs";;
#directory "+unix";;
#directory "+str";;
#load "unix.cma";;
#load "str.cma";;

module Self_check = struct
  type pair = int * int
  type state = int * (pair * int) list

  (* A case has a call, the pieces on its board, the right answer, a letter for the fault in each
     character of a wrong one, the call in words, and why the answer is right. *)
  let data = {|
@CASES@|}

  let lines_of text = List.filter (( <> ) "") (Str.split (Str.regexp "\r?\n") text)
  let data = List.map (String.split_on_char '|') (lines_of data)
  let look_up key = List.find_map (function [ known; words ] when known = key -> Some words | _ -> None) data
  let names = [ "legalpos"; "color"; "emptysquare"; "flanks"; "move"; "show" ]
  let chars text = List.of_seq (String.to_seq text)
  let string_of chars = String.of_seq (List.to_seq chars)
  let first count = List.filteri (fun n _ -> n < count)
  let indented = List.map (( ^ ) "    ")

  (* ---------- Running your code, with no keyboard, no screen and a limit of time ---------- *)

  type 'a outcome = Gives of 'a | Fails of string * string list | Endless

  exception Late
  exception Exits
  exception Unusable of string * string list

  (* Windows has no such timer, and there a loop is not stopped. *)
  let set_timer seconds =
    try
      Sys.set_signal Sys.sigvtalrm (Signal_handle (fun _ -> raise Late));
      ignore (Unix.setitimer ITIMER_VIRTUAL { it_value = seconds; it_interval = seconds /. 1000. })
    with Invalid_argument _ -> ()

  let nothing = Unix.openfile Filename.null [ O_RDWR ] 0
  let screen = Unix.dup Unix.stdout

  (* Once something has not finished, what follows is given less time. *)
  let patience = ref 1.

  let attempt work =
    List.iter (Unix.dup2 nothing) [ Unix.stdin; Unix.stdout; Unix.stderr ];
    set_timer (!patience *. float_of_string (Option.get (look_up "seconds")));
    let outcome =
      try Gives (Fun.protect ~finally:(fun () -> set_timer 0.) work) with
      | Late | Stack_overflow | Fun.Finally_raised Late -> patience := 0.2; Endless
      | End_of_file -> Fails ("waits for input", [])
      | Exits -> Fails ("exits", [])
      | Unusable (how, lines) -> Fails (how, lines)
      | error -> Fails ("raises " ^ Printexc.to_string error, [])
    in
    set_timer 0.;
    Format.print_flush ();
    flush stderr;
    List.iter (Unix.dup2 screen) [ Unix.stdout; Unix.stderr ];
    outcome

  (* ---------- Loading solution.ml, so that one definition that fails spoils no other ---------- *)

  type trouble = Uncompiled of string list | Stops of string

  let parse = !Toploop.parse_use_file

  (* Has the toplevel use the file, with `phrases` in place of its parser. The toplevel then words
     any error as it always does, with the file's name and line. *)
  let use phrases =
    let said = Buffer.create 100 and raised = ref None in
    let formatter = Format.formatter_of_buffer said in
    (Toploop.parse_use_file := fun source -> Toploop.parse_use_file := parse; phrases source);
    (Toploop.print_out_phrase := fun _ -> function Outcometree.Ophr_exception (error, _) -> raised := Some error | _ -> ());
    let is_done = Toploop.use_file formatter "solution.ml" in
    Format.pp_print_flush formatter ();
    Option.iter raise !raised;
    if is_done then None else Some (Uncompiled (first 14 (lines_of (Buffer.contents said))))

  let runs code = attempt (fun () -> use (fun _ -> parse (Lexing.from_string code))) = Gives None

  (* The names that were never bound because their definition stopped, each with the cause. *)
  let lost = ref []
  let words_in = Str.split (Str.regexp "[^A-Za-z0-9_']+")

  let execute text (item : Parsetree.structure_item) =
    let start, loc_end = (item.pstr_loc.loc_start, item.pstr_loc.loc_end) in
    let code = String.sub text start.pos_cnum (loc_end.pos_cnum - start.pos_cnum) in
    let lose cause =
      match (item.pstr_desc, words_in (List.hd (String.split_on_char '=' code))) with
      | (Pstr_value _ | Pstr_module _), _keyword :: names ->
          List.iter (fun name -> if name <> "rec" && name <> "_" then lost := (name, cause) :: !lost) names
      | _ -> ()
    in
    let stops how =
      let cause = Printf.sprintf "line %d %s" start.pos_lnum how in
      lose cause;
      Some (Stops cause)
    in
    match (attempt (fun () -> use (fun _ -> [ Ptop_def [ item ] ])), List.find_map (fun word -> List.assoc_opt word !lost) (words_in code)) with
    (* It is no fault to use a name that an earlier test stopped before it could bind. *)
    | Gives (Some _), Some cause -> lose cause; None
    | Gives trouble, _ -> trouble
    | Fails (how, _), _ -> stops how
    | Endless, _ -> stops "does not finish"

  (* Your functions, by name. Each takes a position, a state and a direction. *)
  let yours : (string * (pair -> state -> pair -> string)) list ref = ref []
  let join name answer = yours := (name, answer) :: !yours

  (* A function in a module is called by a longer name. *)
  let full_names = ref []

  (* Curried or tupled, it is the same to the grader. *)
  let joins prefix name =
    let encoder, shapes =
      match name with
      | "legalpos" -> ("truth", [ "p"; "(fst p) (snd p)" ])
      | "color" -> ("number", [ "p s"; "(p, s)" ])
      | "emptysquare" -> ("truth", [ "p s"; "(p, s)" ])
      | "flanks" -> ("number", [ "p s d"; "(p, s, d)"; "(p, s) d"; "p (s, d)" ])
      | "move" -> ("marks", [ "p s"; "(p, s)" ])
      | "choose" -> ("pair", [ "s" ])
      | _ -> ("shown s", [ "s" ])
    in
    let code = Printf.sprintf "let () = Self_check.join %S (fun p s d -> Self_check.%s (%s%s %s))" name encoder prefix name in
    List.exists (fun shape -> runs (code shape)) shapes && (full_names := (name, prefix ^ name) :: !full_names; true)

  (* What goes wrong as the file is loaded, in order. *)
  let load () =
    ignore (runs "let exit (_ : int) = raise Self_check.Exits");
    let file = open_in_bin "solution.ml" in
    (* This leaves out a byte-order mark, and makes plain text of UTF-16. *)
    let saved = really_input_string file (in_channel_length file) in
    let text = Str.global_replace (Str.regexp "^\xef\xbb\xbf\\|^\xff\xfe\\|^\xfe\xff\\|\000") "" saved in
    let phrases = ref [] and source = Lexing.from_string text in
    Lexing.set_filename source "./solution.ml";
    let syntax_error = use (fun _ -> phrases := parse source; []) in
    let modules = ref [] in
    let load_item (item : Parsetree.structure_item) =
      (match item.pstr_desc with
      | Pstr_module { pmb_name = { txt = Some name; _ }; _ } -> modules := (name ^ ".") :: !modules
      | _ -> ());
      let trouble = execute text item in
      (* Each is taken as soon as it is there, since a later test may take its name. *)
      List.iter (fun name -> if not (List.mem_assoc name !yours) then ignore (joins "" name)) names;
      trouble
    in
    let load_phrase = function
      | Parsetree.Ptop_def items -> List.filter_map load_item items
      | Ptop_dir { pdir_name = { txt = "use" | "mod_use"; _ }; _ } as directive ->
          ignore (attempt (fun () -> use (fun _ -> [ directive ])));
          []
      | Ptop_dir _ -> []
    in
    let troubles = Option.to_list syntax_error @ List.concat_map load_phrase !phrases in
    List.iter (fun name -> ignore (List.exists (fun prefix -> joins prefix name) ("" :: !modules))) ("choose" :: names);
    patience := 1.;
    troubles

  (* ---------- Writing an answer down ---------- *)

  let truth, number = (string_of_bool, string_of_int)
  let pair (x, y) = Printf.sprintf "(%d,%d)" x y
  let mark = function -1 -> '*' | 1 -> 'O' | _ -> '?'

  (* The player's mark, then each square's from the top left. '2' is a square with two pieces. *)
  let marks ((player, pieces) : state) =
    let squares = List.init 64 (fun n -> ((n mod 8) + 1, 8 - (n / 8))) in
    let square at = match List.filter (fun piece -> fst piece = at) pieces with [] -> '.' | [ (_, c) ] -> mark c | _ -> '2' in
    if List.for_all (fun (at, _) -> List.mem at squares) pieces then string_of (mark player :: List.map square squares)
    else raise (Unusable ("puts a piece off the board", []))

  (* The same for the text of a board. Its spacing, labels, colours and letter case are free. *)
  let shown ((player, _) : state) text =
    let without pattern = Str.global_replace (Str.regexp pattern) "" in
    let has pattern text = without pattern text <> text in
    let row line =
      let bare = without "^ *ROW" line in
      let found = without "[^.*O]" bare in
      let found = if String.length found = 9 && has "^[^0-9]*[0-9]\\." bare then Str.string_after found 1 else found in
      if String.length found = 8 && String.length (without "[^A-NP-Z]" bare) <= 3 then Some found else None
    in
    let lines = Str.split (Str.regexp "[\n:]") (String.uppercase_ascii (without "\027\\[[0-9;?]*[A-Za-z]" text)) in
    let rows = List.filter_map row lines in
    let prose = " " ^ String.concat " " (List.filter (fun line -> row line = None) lines) ^ " " in
    let signs side = if side = -1 then "\\*\\|BLACK\\|[~-]1" else "WHITE\\|[^A-Z0-9]O[^A-Z0-9]\\|[^~0-9-]1[^0-9]" in
    let named = List.find_opt (fun side -> has (signs side) prose) [ player; -player ] in
    if List.length rows = 8 then String.make 1 (mark (Option.value named ~default:0)) ^ String.concat "" rows
    else
      let given = indented (List.map String.escaped (first 10 (lines_of text))) in
      raise (Unusable ("shows nothing that can be read as a board", "Yours gives:" :: given))

  (* ---------- Asking the cases ---------- *)

  type case = { p : pair; s : state; d : pair; expected : string; letters : string; question : string; why : string list }

  let cases_of name =
    let integers text = List.filter_map int_of_string_opt (String.split_on_char ' ' text) in
    let rec triples = function x :: y :: c :: rest -> ((x, y), c) :: triples rest | _ -> [] in
    let read = function
      | head :: pieces :: expected :: letters :: question :: why when List.hd (String.split_on_char ' ' head) = name -> (
          match integers head with
          | [ x; y; dx; dy; player ] ->
              Some { p = (x, y); s = (player, triples (integers pieces)); d = (dx, dy); expected; letters; question; why }
          | _ -> None)
      | _ -> None
    in
    List.filter_map read data

  (* Each case with its outcome, up to the first call that does not finish. *)
  let rec ask answer = function
    | [] -> []
    | case :: rest ->
        let outcome = attempt (fun () -> answer case.p case.s case.d) in
        (case, outcome) :: (if outcome = Endless then [] else ask answer rest)

  let is_board text = String.length text = 65

  (* The letter of a wrong answer's first fault. Calls that give no answer come before all others. *)
  let letter_of = function
    | case, Gives got when is_board got ->
        let letter n c = if c = case.expected.[n] then '~' else if c = '2' then c else case.letters.[n] in
        List.fold_left min '~' (List.mapi letter (chars got))
    | case, Gives _ -> case.letters.[0]
    | _, Fails _ -> '!'
    | _, Endless -> ' '

  let fingerprint results =
    let answers = String.concat "" (List.map (function _, Gives got -> got | _ -> "!") results) in
    List.fold_left (fun sum c -> ((sum * 31) + Char.code c) mod 9_999_991) 1 (chars answers)

  let side_by_side boards =
    let row n (title, board) =
      if n = 0 then Printf.sprintf "%s, %c to move" title board.[0]
      else if n = 9 then "  1 2 3 4 5 6 7 8"
      else String.concat " " (number (9 - n) :: List.map (String.make 1) (chars (String.sub board ((8 * n) - 7) 8)))
    in
    List.init 10 (fun n -> String.concat "" (List.map (fun one -> Printf.sprintf "%-22s" (row n one)) boards))

  let call name { p; s = player, pieces; d; _ } =
    let piece (at, color) = Printf.sprintf "(%s,%d)" (pair at) color in
    let s = Printf.sprintf "(%d, [%s])" player (String.concat "; " (List.map piece pieces)) in
    let arguments =
      match name with "legalpos" -> [ pair p ] | "show" | "choose" -> [ s ] | "flanks" -> [ pair p; s; pair d ] | _ -> [ pair p; s ]
    in
    let name = List.assoc name !full_names in
    let curried = String.concat " " (name :: arguments) and tupled = name ^ " (" ^ String.concat ", " arguments ^ ")" in
    (if runs ("let _ = fun () -> " ^ curried) then curried else tupled) ^ ";;"

  let explanation name (case, outcome) =
    let got = match outcome with Gives got -> got | _ -> "" in
    let given = if name = "show" then "" else marks case.s in
    let boards = List.filter (fun (_, board) -> is_board board) [ ("given", given); ("expected", case.expected); ("yours", got) ] in
    let yours = match outcome with Fails (_, lines) -> lines | Gives got when not (is_board got) -> [ "Yours gives " ^ got ^ "." ] | _ -> [] in
    indented ([ case.question ^ ":" ] @ (if name = "legalpos" then [] else side_by_side boards) @ yours @ case.why)
    @ [ "To see it yourself, paste this at the prompt of `ocaml -init solution.ml`:"; "    " ^ call name case ]
    @ if outcome = Endless then [ "It will not return, so stop it with Ctrl-C." ] else []

  (* None if all is well. Otherwise what is wrong, and the lines that explain it. *)
  let fault name answer =
    let results = ask answer (cases_of name) in
    let wrong = List.filter (fun (case, outcome) -> outcome <> Gives case.expected) results in
    match List.stable_sort (fun one other -> compare (letter_of one) (letter_of other)) wrong with
    | [] -> None
    | result :: _ ->
        let words =
          match (look_up (Printf.sprintf "mistake %s %d" name (fingerprint results)), snd result) with
          | _, Endless -> "does not finish"
          | Some mistake, _ -> mistake
          | _, Fails (how, _) -> how
          | _ -> Option.get (look_up (Printf.sprintf "words %c" (letter_of result)))
        in
        Some (name ^ " " ^ words, explanation name result)

  let absence name =
    let because = Option.fold ~none:"" ~some:(( ^ ) ", because ") (List.assoc_opt name !lost) in
    let wanted = Option.get (look_up ("type " ^ name)) in
    if runs ("let _ = " ^ name) then (name ^ " does not have the starter's type", [ "    It should be " ^ wanted ])
    else (name ^ " is not defined" ^ because, [])

  (* The extra credit is not counted. Its first fault is explained only when nothing else is wrong. *)
  let try_player is_explained =
    match List.assoc_opt "choose" !yours with
    | None -> if runs "let _ = choose" then print_endline "note choose is not tried, since its type is not state -> position"
    | Some answer -> (
        let all = cases_of "choose" in
        let is_legal = function case, Gives got -> List.mem got (String.split_on_char ' ' case.expected) | _ -> false in
        let legal, wrong = List.partition is_legal (ask answer all) in
        let count = Printf.sprintf "is legal on %d of %d positions" (List.length legal) (List.length all) in
        match wrong with
        | [] -> print_endline ("ok   choose " ^ count)
        | result :: _ ->
            let how = match snd result with Gives got -> "plays " ^ got | Fails (how, _) -> how | Endless -> "does not finish" in
            print_endline ("note choose " ^ count ^ ". On one, it " ^ how);
            if is_explained then List.iter print_endline (explanation "choose" result))

  (* ---------- The report ---------- *)

  let main () =
    let troubles = try load () with Sys_error why -> [ Uncompiled [ why ] ] in
    let asked = List.filter (fun name -> cases_of name <> []) names in
    let as_error = function Uncompiled lines -> Some ("solution.ml does not compile", indented lines) | Stops _ -> None in
    let error = List.find_map as_error troubles in
    let report name found = print_endline (match found with Some (words, _) -> "FAIL " ^ words | None -> "ok   " ^ name) in
    let verdict name =
      match (List.assoc_opt name !yours, error) with
      | None, Some _ ->
          print_endline ("--   " ^ name ^ " is not checked until the file compiles");
          None
      | answer, _ ->
          let found = match answer with Some answer -> fault name answer | None -> Some (absence name) in
          report name found;
          Some found
    in
    if error <> None then report "" error;
    let verdicts = List.filter_map verdict asked in
    let faults = List.filter_map Fun.id (error :: verdicts) in
    try_player (faults = []);
    (match (faults, troubles) with
    | (words, lines) :: _, _ -> List.iter print_endline ("" :: ("Fix this next: " ^ words ^ ".") :: lines)
    | [], Stops how :: _ -> print_endline ("As solution.ml is loaded, " ^ how ^ ". What a test does as it runs is not marked.")
    | _ -> ());
    Printf.printf "%d passed, %d failed\n" (List.length (List.filter Option.is_none verdicts)) (List.length faults);
    exit (if faults = [] then 0 else 1)
end;;

Self_check.main ()
