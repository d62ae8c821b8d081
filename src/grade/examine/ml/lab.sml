(* Runs edited copies of a student's function. Each gets a number of steps, not a time, so that
   one that loops is cheap to stop, and is stopped at the same point on every machine. *)
structure GRADER'lab =
struct
  exception Spent
  val steps = ref 0
  fun step () = (steps := !steps - 1; !steps < 0)
  fun limited call (arguments as (_, (_, pieces), _)) =
      (steps := 4000 + 2000 * length pieces; call arguments handle _ => "raised")

  (* The same, but the answer is the list of the branches that were taken. *)
  val taken = ref ([] : int list)
  fun branch n = (if List.exists (fn m => m = n) (!taken) then () else taken := n :: !taken; step ())
  fun traced call arguments =
      (taken := []; limited call arguments; String.concatWith " " (map Int.toString (!taken)))
end;
