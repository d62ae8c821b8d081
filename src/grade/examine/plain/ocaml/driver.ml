(* Answers calls with a student's functions. `language.rs` has the protocol. *)

type board = int * ((int * int) * int) list

(* They are read before any of the student's code runs, so that it cannot take them. *)
let requests =
  let rec read lines =
    match input_line stdin with
    | line -> read (line :: lines)
    | exception End_of_file -> List.rev lines
  in
  read []

let printed = Buffer.create 1000

(* Keeps only the start of what is printed, so that endless printing fills nothing. *)
let keep text = if Buffer.length printed < 20_000 then Buffer.add_string printed text

(* The student's file is compiled with this opened, in place of the standard functions. *)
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

let truth value = "bool " ^ string_of_bool value
let number value = "int " ^ string_of_int value

let state ((player, pieces) : board) =
  let piece ((x, y), color) = Printf.sprintf " %d %d %d" x y color in
  "state " ^ string_of_int player ^ String.concat "" (List.map piece pieces)

(* `show` may give its text or print it. *)
let text value =
  let value = Obj.repr value in
  "text " ^ if Obj.tag value = Obj.string_tag then Obj.obj value else Buffer.contents printed

let rec pieces = function
  | x :: y :: color :: rest -> ((x, y), color) :: pieces rest
  | _ -> []

let answer functions request =
  Buffer.clear printed;
  match List.map int_of_string (String.split_on_char ' ' request) with
  | n :: x :: y :: dx :: dy :: player :: rest -> (
      try functions.(n) (x, y) (player, pieces rest) (dx, dy)
      with error -> "failed " ^ Printexc.to_string error)
  | _ -> "failed"

let serve functions =
  let on_one_line = String.map (fun c -> if c = '\n' then '\031' else c) in
  let reply request = print_endline ("@outflank " ^ on_one_line (answer functions request)) in
  List.iter reply requests
