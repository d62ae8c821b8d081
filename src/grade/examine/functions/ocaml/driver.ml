(* OCaml's side of the protocol in `protocol.rs`. It runs in the toplevel, as a student's file does. *)

module Outflank = struct
  type pieces = ((int * int) * int) list

  let read_order () =
    match String.split_on_char ' ' (input_line stdin) with
    | [ verb; f; length ] -> Some (verb, f, [ really_input_string stdin (int_of_string length) ])
    | verb :: f :: arguments -> Some (verb, f, arguments)
    | _ | (exception End_of_file) -> None

  (* They are read before any of the student's code runs, so that it cannot take them. *)
  let orders =
    let rec read orders =
      match read_order () with
      | Some (("P", _, _) as last) -> List.rev (last :: orders)
      | Some order -> read (order :: orders)
      | None -> List.rev orders
    in
    ignore (input_line stdin);
    read []

  let output = Buffer.create 1000

  (* Keeps only the start of what is printed, so that endless printing fills nothing. *)
  let keep text = if Buffer.length output < 20_000 then Buffer.add_string output text

  (* This is opened before the student's code, in place of the standard functions. *)
  module Printing = struct
    let print_string = keep
    let print_char c = keep (String.make 1 c)
    let print_int n = keep (string_of_int n)
    let print_endline text = keep (text ^ "\n")
    let print_newline () = keep "\n"

    module Printf = struct
      include Printf

      let printf format = ksprintf keep format
    end
  end

  let digits = function -1 -> "-1" | n when 0 <= n && n <= 9 -> String.sub "0123456789" n 1 | n -> string_of_int n
  let truth value = "truth " ^ string_of_bool value
  let number value = "number " ^ string_of_int value
  let text value = "text " ^ String.sub value 0 (min 20_000 (String.length value))

  let printed _ =
    Format.print_flush ();
    text (Buffer.contents output)

  let state (player, (pieces : pieces)) =
    let piece ((x, y), color) = " " ^ digits x ^ " " ^ digits y ^ " " ^ digits color in
    let listed = List.map piece (List.filteri (fun n _ -> n < 200) pieces) in
    "state " ^ string_of_int player ^ String.concat "" listed

  let optional = function Some answer -> state answer | None -> "refuses"
  let square (x, y) = "square " ^ string_of_int x ^ " " ^ string_of_int y
  let optional_square = function Some at -> square at | None -> "passes"
  let squares answer = number (List.length answer)

  exception Out_of_steps

  let steps = ref 0

  let step () =
    decr steps;
    if !steps < 0 then raise Out_of_steps

  let callers : (int * int * int * int * int * pieces -> string) option array = Array.make 6 None
  let bind f caller = callers.(f) <- Some caller

  let load code =
    let part = open_out_bin "part.ml" and said = Buffer.create 100 in
    output_string part code;
    close_out part;
    steps := 5_000_000;
    let errors = Format.formatter_of_buffer said in
    let is_done = Toploop.use_file errors "./part.ml" in
    Format.pp_print_flush errors ();
    if is_done then "ok" else "error " ^ Buffer.contents said

  let call f arguments =
    match (callers.(f), arguments) with
    | Some caller, [ x; y; dx; dy; player; digits ] -> (
        let digit n = Char.code digits.[n] - Char.code '0' and int = int_of_string in
        let piece n = ((digit (3 * n), digit ((3 * n) + 1)), digit ((3 * n) + 2) - 1) in
        let pieces = List.init (String.length digits / 3) piece in
        steps := 4000 + (2000 * List.length pieces);
        try caller (int x, int y, int dx, int dy, int player, pieces) with
        | Stack_overflow | Out_of_steps ->
            callers.(f) <- None;
            "endless"
        | error -> "raises " ^ Printexc.to_string error)
    | _ -> "unbound"

  let is_loaded = ref false

  let obey (verb, f, rest) =
    Buffer.clear output;
    match (verb, rest) with
    | "K", [ code ] -> load code
    | ("L" | "V"), [ code ] ->
        let said = load code in
        is_loaded := said = "ok";
        said
    | "B", [ code ] ->
        callers.(int_of_string f) <- None;
        if !is_loaded then load code else "error"
    | "P", _ -> "ok"
    | _ -> call (int_of_string f) rest

  let run () =
    let say answer = print_string ("@outflank " ^ String.concat "\031" (String.split_on_char '\n' answer) ^ "\n") in
    let rec answer n ((verb, _, _) as order) =
      say (obey order);
      if verb <> "Q" || n mod 32 = 0 then flush stdout;
      if verb = "P" then play ()
    and play () = Option.iter (fun order -> answer 0 order; play ()) (read_order ()) in
    Format.set_formatter_output_functions (fun text start length -> keep (String.sub text start length)) ignore;
    say ("ready OCaml " ^ Sys.ocaml_version);
    flush stdout;
    List.iteri answer orders
end

open Outflank.Printing

let () = Outflank.run ()
