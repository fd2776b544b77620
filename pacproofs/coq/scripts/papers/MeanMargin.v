(* What the totals of a prior on the error shells decide: the mean margin, and not each margin. *)
From PacProofs Require Import Basics Statements Dichotomies.

Lemma sum_swap (f : Z -> Z -> R) a b c d :
  sum_of (fun i => sum_of (fun j => f i j) c d) a b = sum_of (fun j => sum_of (fun i => f i j) a b) c d.
Proof.
  pattern b.
  apply (sum_induction a); clear b; intros b Hb.
  - rewrite sum_empty by lia.
    symmetry.
    apply sum_zero.
    intros.
    now apply sum_empty.
  - intros IH.
    rewrite sum_last, IH, <- sum_add by lia.
    apply sum_same.
    intros.
    now rewrite sum_last.
Qed.

Lemma balance m y j : (0 <= m)%Z -> signs_ m y -> sum_of (fun i => IZR (h_ j i) * y i) 1 m = IZR m - 2 * errors_ m y j.
Proof.
  intros Hm.
  unfold errors_.
  induct m Hm; intros signs; [ rewrite !sum_empty by lia; ring | ].
  rewrite !sum_last, IH, plus_IZR by (lia || now apply signs_fewer).
  pose proof (miss_cases (IZR (h_ j (m + 1))) (y (m + 1)%Z)) as miss.
  destruct (h_sign j (m + 1)) as [ vote | vote ]; rewrite vote in *; destruct (signs (m + 1)%Z); lia || lra.
Qed.

Lemma wrong_range m y j : (0 <= m)%Z -> (0 <= wrong m y j <= m)%Z.
Proof.
  intros Hm.
  destruct (errors_whole m y j) as [ whole ? ].
  split; [ assumption | ].
  apply le_IZR.
  rewrite <- whole.
  clear - Hm.
  unfold errors_.
  induct m Hm; [ rewrite sum_empty by lia; lra | ].
  rewrite sum_last, plus_IZR by lia.
  pose proof (miss_cases (IZR (h_ j (m + 1))) (y (m + 1)%Z)).
  lra.
Qed.

Lemma grouped m y (g P : Z -> R) : (0 <= m)%Z ->
  total m (fun j => g (wrong m y j) * P j) = sum_of (fun k => g k * total m (fun j => shell m y k j * P j)) 0 m.
Proof.
  intros Hm.
  rewrite (sum_same (fun k => total m (fun j => g k * (shell m y k j * P j))) _ 0 m)
    by (symmetry; now apply total_scale).
  unfold total.
  rewrite sum_swap.
  apply sum_same.
  intros j _.
  pose proof (wrong_range m y j Hm).
  rewrite (sum_split _ 0 (wrong m y j) m), (sum_split _ 0 (wrong m y j - 1)), Z.sub_add, sum_single by lia.
  rewrite !sum_zero, shell_value, Z.eqb_refl; [ ring | | ]; intros k Hk; rewrite shell_value;
    destruct (Z.eqb_spec (wrong m y j) k); lia || ring.
Qed.

(* For a function of the number of errors, such a prior is as good as the uniform one. *)
Lemma as_if_uniform m y (g P : Z -> R) : (0 <= m)%Z -> signs_ m y -> even_shells_ m y P ->
  total m (fun j => g (wrong m y j) * P j) = / powerRZ 2 m * total m (fun j => g (wrong m y j) * 1).
Proof.
  intros Hm signs even.
  rewrite (grouped m y g P), (grouped m y g (fun _ => 1)) by assumption.
  apply sum_scale.
  intros k [ low high ].
  rewrite (total_scale 1 (shell m y k) (fun j => _ * 1)), shells by (intros; assumption || ring).
  destruct (even k low high) as [ _ share ].
  unfold total, shell.
  rewrite share.
  lra.
Qed.

Lemma votes_by_errors m y C (P : Z -> R) : (0 <= m)%Z -> signs_ m y ->
  sum_of (fun i => total m (fun j => weighted m y C j * P j * IZR (h_ j i) * y i)) 1 m
  = total m (fun j => powerRZ C (wrong m y j) * (IZR m - 2 * IZR (wrong m y j)) * P j).
Proof.
  intros Hm signs.
  unfold total.
  rewrite sum_swap.
  apply sum_same.
  intros j _.
  rewrite (sum_scale (weighted m y C j * P j) (fun i => IZR (h_ j i) * y i)), balance by (intros; assumption || ring).
  rewrite (proj1 (errors_whole m y j)).
  unfold weighted.
  ring.
Qed.

Lemma sum_of_constant c m : (0 <= m)%Z -> sum_of (fun _ => c) 1 m = IZR m * c.
Proof.
  intros Hm.
  induct m Hm; [ rewrite sum_empty by lia | rewrite sum_last, IH, plus_IZR by lia ]; ring.
Qed.

Theorem css_shell_average_repaired : Claim.css_shell_average_repaired.
Proof.
  intros y P m C Hm signs HC even.
  assert (0 <= m)%Z as Hm' by lia.
  pose proof (IZR_le _ _ Hm).
  assert (total m (fun j => powerRZ C (wrong m y j) * P j) = / powerRZ 2 m * powerRZ (1 + C) m) as evidence.
  { rewrite (as_if_uniform m y (powerRZ C)), (total_scale 1 (weighted m y C)), weights
      by (assumption || intros; unfold weighted; ring).
    ring. }
  assert (sum_of (fun i => total m (fun j => weighted m y C j * P j * IZR (h_ j i) * y i)) 1 m
    = / powerRZ 2 m * (IZR m * ((1 - C) * powerRZ (1 + C) (m - 1)))) as tally.
  { rewrite votes_by_errors, (as_if_uniform m y (fun k => powerRZ C k * (IZR m - 2 * IZR k))) by assumption.
    f_equal.
    rewrite <- (votes_by_errors m y C (fun _ => 1)), <- sum_of_constant by assumption.
    apply sum_same.
    intros i Hi.
    rewrite <- (votes m y i) by assumption.
    apply sum_same.
    intros.
    unfold vote.
    ring. }
  unfold total, weighted, wrong in evidence, tally.
  rewrite evidence.
  routine; try nonzero.
  erewrite sum_scale by reflexivity.
  rewrite tally.
  peel (1 + C) m.
  by_field.
Qed.

Theorem css_shell_average : ~ Claim.css_shell_average.
Proof.
  intros printed.
  set (y (_ : Z) := 1).
  set (P j := if (j =? 1)%Z then 3 / 8 else if (j =? 2)%Z then 1 / 8 else 1 / 4).
  assert (forall f, sum_of f 0 (Int_part (N_ 2) - 1) = f 0%Z + f 1%Z + f 2%Z + f 3%Z) as four.
  { intros f.
    rewrite N_count by lia.
    unfold sum_of.
    simpl.
    ring. }
  assert (errors_ 2 y 0 = 0 /\ errors_ 2 y 1 = 1 /\ errors_ 2 y 2 = 1 /\ errors_ 2 y 3 = 2)
    as (none & first & second & both).
  { unfold errors_, sum_of, miss_, y.
    simpl.
    rewrite !h_digit by lia.
    vm_compute (_ - _)%Z.
    indicators; lra. }
  destruct (printed y P 2%Z 1%Z (1 / 2)) as [ _ margin ]; try lia; try lra.
  - now left.
  - intros j _ _.
    unfold P.
    destruct (j =? 1)%Z, (j =? 2)%Z; lra.
  - intros k low high.
    rewrite four, none, first, second, both.
    assert (k = 0 \/ k = 1 \/ k = 2)%Z as [ -> | [ -> | -> ] ] by lia; vm_compute (binomial _ _); unfold P; simpl;
      indicators; lra.
  - revert margin.
    rewrite !four, none, first, second, both, !floor_integer, !h_digit by lia.
    unfold P, y.
    simpl.
    lra.
Qed.
