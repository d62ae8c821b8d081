(* the wrong file *)
