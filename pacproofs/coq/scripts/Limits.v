(* Limits and series over an integer index. *)
From PacProofs Require Import Basics.

Definition tends_to (u : Z -> R) (a : R) : Prop :=
  forall epsilon, 0 < epsilon -> from_some_index (fun i => Rabs (u i - a) < epsilon).

Lemma tends_to_from u m a : tends_to u a <-> is_lim_seq (terms_from u m) a.
Proof.
  rewrite <- is_lim_seq_spec.
  unfold terms_from.
  split.
  - intros H [ epsilon small ].
    destruct (H epsilon small) as [ k close ].
    exists (Z.to_nat (k - m)).
    intros n Hn.
    apply close.
    lia.
  - intros H epsilon small.
    destruct (H (mkposreal _ small)) as [ n close ].
    exists (m + Z.of_nat n)%Z.
    intros i Hi.
    replace i with (m + Z.of_nat (Z.to_nat (i - m)))%Z by lia.
    apply close.
    lia.
Qed.

(* The form in which the statements give the value of a limit. *)
Lemma limit_is (D : Prop) u a : (D /\ has_limit u) /\ limit_of u = a <-> D /\ tends_to u a.
Proof.
  rewrite (tends_to_from u 0).
  unfold has_limit, limit_of.
  split.
  - intros [ [ defined [ b H ] ] <- ].
    now rewrite (is_lim_seq_unique _ _ H).
  - intros [ defined H ].
    rewrite (is_lim_seq_unique _ _ H).
    repeat split; [ assumption | now exists a ].
Qed.

Lemma partial_sums u m n : sum_n (terms_from u m) n = sum_of u m (m + Z.of_nat n).
Proof.
  induction n as [ | n IH ].
  - rewrite sum_O.
    unfold terms_from.
    simpl.
    now rewrite Z.add_0_r, sum_single.
  - rewrite sum_Sn, IH.
    unfold terms_from.
    replace (m + Z.of_nat (S n))%Z with (m + Z.of_nat n + 1)%Z by lia.
    now rewrite sum_last by lia.
Qed.

Lemma series_as_limit u m (s : R) : is_series (terms_from u m) s <-> tends_to (sum_of u m) s.
Proof.
  rewrite (tends_to_from _ m).
  change (is_series ?a s) with (is_lim_seq (sum_n a) s).
  split; apply is_lim_seq_ext; intros n; now rewrite partial_sums.
Qed.

Lemma series_is (D : Prop) (u : nat -> R) s : (D /\ ex_series u) /\ Series u = s <-> D /\ is_series u s.
Proof.
  split.
  - intros [ [ defined H ] <- ].
    auto using Series_correct.
  - intros [ defined H ].
    repeat split; [ assumption | now exists s | now apply is_series_unique ].
Qed.

Lemma both_from_some_index P Q : from_some_index P -> from_some_index Q -> from_some_index (fun i => P i /\ Q i).
Proof.
  intros [ m HP ] [ n HQ ].
  exists (Z.max m n).
  split; [ apply HP | apply HQ ]; lia.
Qed.

Lemma series_from_later u m n : ex_series (terms_from u n) -> ex_series (terms_from u m).
Proof.
  assert (forall a b, (a <= b)%Z -> ex_series (terms_from u a) <-> ex_series (terms_from u b)) as shift.
  { intros a b H.
    rewrite (ex_series_incr_n (terms_from u a) (Z.to_nat (b - a))).
    split; apply ex_series_ext; intros k; unfold terms_from; f_equal; lia. }
  destruct (Z_le_dec m n); [ apply (shift m n) | apply (shift n m) ]; lia.
Qed.

Lemma series_dominated u v m :
  (forall i, (m <= i)%Z -> Rabs (u i) <= v i) -> ex_series (terms_from v m) -> ex_series (terms_from u m).
Proof.
  intros below.
  apply (ex_series_le (terms_from u m)).
  intros n.
  apply below.
  lia.
Qed.

Lemma series_monotone u v m (a b : R) :
  is_series (terms_from u m) a -> is_series (terms_from v m) b -> (forall i, (m <= i)%Z -> u i <= v i) -> a <= b.
Proof.
  intros Ha Hb below.
  apply (is_lim_seq_le (sum_n (terms_from u m)) (sum_n (terms_from v m)) a b); auto.
  intros n.
  rewrite !partial_sums.
  apply sum_monotone.
  intros.
  apply below.
  lia.
Qed.
