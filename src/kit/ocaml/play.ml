(* You play Black against your own choose. Run `ocaml play.ml`. You need not read or change this file. *)
#use "solution.ml";;

let () =
  let legal_moves s =
    let steps = [ (0, 1); (1, 1); (1, 0); (1, -1); (0, -1); (-1, -1); (-1, 0); (-1, 1) ] in
    let is_legal at = emptysquare at s && List.exists (fun d -> flanks at s d > 0) steps in
    List.filter is_legal (List.init 64 (fun n -> ((n / 8) + 1, (n mod 8) + 1)))
  in
  let name (x, y) = Printf.sprintf "(%d,%d)" x y in
  let digits text = List.filter (fun c -> '0' <= c && c <= '9') (List.of_seq (String.to_seq text)) in
  let rec yours legal =
    print_endline ("Your move, as x y, or q to stop. Legal: " ^ String.concat " " (List.map name legal));
    match String.trim (read_line ()) with
    | "q" | (exception End_of_file) -> None
    | line -> ( match List.find_opt (fun at -> digits (name at) = digits line) legal with None -> yours legal | at -> at)
  in
  let its s legal =
    let at = choose s in
    print_endline ("choose plays " ^ name at ^ if List.mem at legal then "." else ", which is not legal.");
    List.find_opt (( = ) at) legal
  in
  let rec play ((player, board) as s) =
    let discs side = List.length (List.filter (fun (_, c) -> c = side) board) in
    match (legal_moves s, legal_moves (-player, board)) with
    | [], [] -> Printf.printf "%s\nThe game is over: you have %d, and choose has %d.\n" (show s) (discs (-1)) (discs 1)
    | [], _ ->
        print_endline (if player = -1 then "You must pass." else "choose must pass.");
        play (-player, board)
    | legal, _ ->
        print_endline (show s);
        Option.iter (fun at -> play (move at s)) (if player = -1 then yours legal else its s legal)
  in
  print_endline "\nA new game.";
  play (-1, [ ((4, 4), -1); ((4, 5), 1); ((5, 4), 1); ((5, 5), -1) ])
