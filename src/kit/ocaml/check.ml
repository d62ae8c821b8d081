(* Checks solution.ml. Run `ocaml check.ml`. You need not read or change this file. *)
#directory "+compiler-libs";;

module Check = struct
  type pair = int * int
  type state = int * (pair * int) list

  (* Each line has a call, the pieces on its board, and the right answer. *)
  let cases = {|
@CASES@|}

  let say text = print_string text; flush stdout
  let chars text = List.of_seq (String.to_seq text)
  let string_of chars = String.of_seq (List.to_seq chars)
  let mark = function -1 -> '*' | 1 -> 'O' | _ -> '?'

  (* The player's mark, then each square's from the top left. "!" follows if a piece has no place. *)
  let marks ((player, pieces) : state) =
    let square n = Option.fold ~none:'.' ~some:mark (List.assoc_opt ((n mod 8) + 1, 8 - (n / 8)) pieces) in
    let grid = List.init 64 square in
    let is_whole = List.length (List.filter (( <> ) '.') grid) = List.length pieces in
    string_of (mark player :: grid) ^ if is_whole then "" else "!"

  (* The same for a printed board, whose spacing, labels and letter case are free. *)
  let read_board text =
    let upper = String.map (function ':' -> '\n' | c -> Char.uppercase_ascii c) text in
    let marks_in line = string_of (List.filter (String.contains ".*O") (chars line)) in
    let is_row line = String.length (marks_in line) = 8 in
    let rows, others = List.partition is_row (String.split_on_char '\n' upper) in
    let spaced = String.map (function ('A' .. 'Z' | '*') as c -> c | _ -> ' ') (String.concat " " others) in
    let side = function "*" | "BLACK" -> Some "*" | "O" | "WHITE" -> Some "O" | _ -> None in
    match List.filter_map side (String.split_on_char ' ' spaced) with
    | player :: _ when List.length rows = 8 -> player ^ marks_in (String.concat "" rows)
    | _ -> "this:\n" ^ text

  (* Your functions, by name. Each takes a position, a state and a direction. *)
  let yours : (string * (pair -> state -> pair -> string)) list ref = ref []
  let join name answer = yours := (name, answer) :: !yours

  (* Whether a file loads, and what OCaml says if it does not. *)
  let load file =
    let said = Buffer.create 100 in
    let formatter = Format.formatter_of_buffer said in
    let loaded = Toploop.use_file formatter file in
    Format.pp_print_flush formatter ();
    (loaded, Buffer.contents said)

  (* Compiling each by itself keeps one that is missing from stopping the others. *)
  let compile (name, answer) =
    let file, out = Filename.open_temp_file "check" ".ml" in
    Printf.fprintf out "let () = Check.join %S (fun p s d -> %s)" name answer;
    close_out out;
    ignore (load file);
    Sys.remove file

  let is_board text = String.length text >= 65 && List.for_all (String.contains ".*O?!") (chars text)

  let side_by_side boards =
    let row n (title, board) =
      if n = 0 then "  " ^ title
      else if n = 1 then Printf.sprintf "  %c to move" board.[0]
      else if n = 10 then "  1 2 3 4 5 6 7 8"
      else
        let squares = List.map (String.make 1) (chars (String.sub board ((8 * n) - 15) 8)) in
        String.concat " " (string_of_int (10 - n) :: squares)
    in
    for n = 0 to 10 do
      say ("    " ^ String.concat "" (List.map (fun one -> Printf.sprintf "%-22s" (row n one)) boards) ^ "\n")
    done

  let call name p (player, pieces) d =
    let pair (x, y) = Printf.sprintf "(%d,%d)" x y in
    let piece (at, color) = Printf.sprintf "(%s,%d)" (pair at) color in
    let s = Printf.sprintf "(%d, [%s])" player (String.concat "; " (List.map piece pieces)) in
    let arguments =
      match name with
      | "legalpos" -> [ pair p ]
      | "show" -> [ s ]
      | "flanks" -> [ pair p; s; pair d ]
      | _ -> [ pair p; s ]
    in
    String.concat " " (name :: arguments) ^ ";;"

  let explain name p s d expected got =
    say ("FAIL " ^ name ^ "\n    " ^ call name p s d ^ "\n");
    if not (is_board got) then
      say ("    " ^ (if is_board expected then "" else "expected " ^ expected ^ ", but ") ^ "yours gives " ^ got ^ "\n")
    else if String.length got > 65 then say "    Yours has a piece twice, or off the board.\n";
    let boards = [ ("given", marks s); ("expected", expected); ("yours", got) ] in
    if name <> "legalpos" then side_by_side (List.filter (fun (_, board) -> is_board board) boards)

  let progress text = say ("\r" ^ String.sub (Printf.sprintf "%-79s" text) 0 79 ^ "\r")
  let integers text = List.filter_map int_of_string_opt (String.split_on_char ' ' text)
  let rec triples = function x :: y :: c :: rest -> ((x, y), c) :: triples rest | _ -> []

  let passes name answer line =
    match String.split_on_char '|' (String.trim line) with
    | [ head; pieces; expected ] -> (
        match integers head with
        | [ x; y; dx; dy; player ] ->
            let p, s, d = ((x, y), (player, triples (integers pieces)), (dx, dy)) in
            progress (call name p s d);
            let got = try answer p s d with error -> "the exception " ^ Printexc.to_string error in
            got = expected || (progress ""; explain name p s d expected got; false)
        | _ -> true)
    | _ -> true

  (* None for a function that has no cases here. *)
  let verdict name =
    let is_own line = List.hd (String.split_on_char ' ' line) = name in
    match (List.filter is_own (String.split_on_char '\n' cases), List.assoc_opt name !yours) with
    | [], _ -> None
    | _, None -> say ("FAIL " ^ name ^ " is missing, or does not have the starter's type\n"); Some false
    | lines, Some answer ->
        Some (List.for_all (passes name answer) lines && (progress ""; say ("ok   " ^ name ^ "\n"); true))

  let run answers =
    say "Loading solution.ml, with the test cases at its end...\n";
    let loaded, said = load "solution.ml" in
    if not loaded then say ("FAIL solution.ml stops early:\n" ^ said);
    List.iter compile answers;
    let verdicts = List.filter_map verdict (List.map fst answers) in
    let passed = List.length (List.filter Fun.id verdicts) in
    let failed = List.length verdicts - passed + if loaded then 0 else 1 in
    Printf.printf "%d passed, %d failed\n" passed failed;
    exit (min failed 1)
end;;

Check.run
  [
    ("legalpos", "string_of_bool (legalpos p)");
    ("color", "string_of_int (color p s)");
    ("emptysquare", "string_of_bool (emptysquare p s)");
    ("flanks", "string_of_int (flanks p s d)");
    ("move", "Check.marks (move p s)");
    ("show", "Check.read_board (show s)");
  ]
