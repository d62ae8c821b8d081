(* Othello, by Arctic Tern: a first try *)
fun legalpos (x, y) = true;
