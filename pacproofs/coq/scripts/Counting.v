(* Factorials and binomial coefficients. *)
From PacProofs Require Import Basics.

Lemma factorial_positive n : 0 < IZR (factorial n).
Proof.
  unfold factorial.
  rewrite <- INR_IZR_INZ.
  apply INR_fact_lt_0.
Qed.

Lemma factorial_next n : (0 <= n)%Z -> factorial (n + 1) = ((n + 1) * factorial n)%Z.
Proof.
  intros.
  unfold factorial.
  replace (Z.to_nat (n + 1)) with (S (Z.to_nat n)) by lia.
  rewrite fact_simpl, Nat2Z.inj_mul.
  f_equal.
  lia.
Qed.

Lemma falling_first n k : falling (n + 1) (S k) = ((n + 1) * falling n k)%Z.
Proof.
  induction k; [ cbn [falling]; lia | ].
  change (falling (n + 1) (S (S k))) with (falling (n + 1) (S k) * (n + 1 - Z.of_nat (S k)))%Z.
  rewrite IHk, Nat2Z.inj_succ.
  cbn [falling].
  ring.
Qed.

Lemma falling_pascal n k : falling (n + 1) (S k) = (falling n (S k) + Z.of_nat (S k) * falling n k)%Z.
Proof.
  rewrite falling_first, Nat2Z.inj_succ.
  cbn [falling].
  ring.
Qed.

Lemma falling_divisible k : forall n, (Z.of_nat (fact k) | falling n k)%Z.
Proof.
  induction k as [ | k IH ]; [ intros; apply Z.divide_1_l | ].
  assert (forall n, (Z.of_nat (fact (S k)) | Z.of_nat (S k) * falling n k)%Z) as step.
  { intros n.
    rewrite fact_simpl, Nat2Z.inj_mul.
    apply Z.mul_divide_mono_l, IH. }
  apply Z.bi_induction.
  - now intros x y ->.
  - change 0%Z with (-1 + 1)%Z.
    rewrite falling_first.
    apply Z.divide_0_r.
  - intros n.
    unfold Z.succ.
    rewrite falling_pascal.
    split; intros H.
    + now apply Z.divide_add_r.
    + rewrite Z.add_comm in H.
      exact (Z.divide_add_cancel_r _ _ _ (step n) H).
Qed.

Lemma falling_factorial n k : (Z.of_nat k <= n)%Z -> (falling n k * factorial (n - Z.of_nat k) = factorial n)%Z.
Proof.
  induction k; intros; cbn [falling]; [ rewrite Z.sub_0_r; lia | ].
  rewrite <- IHk by lia.
  replace (n - Z.of_nat k)%Z with (n - Z.of_nat (S k) + 1)%Z by lia.
  rewrite factorial_next by lia.
  ring.
Qed.

Lemma binomial_factorials n k : (0 <= k <= n)%Z -> (binomial n k * factorial k * factorial (n - k) = factorial n)%Z.
Proof.
  intros.
  rewrite <- (falling_factorial n (Z.to_nat k)), Z2Nat.id by lia.
  f_equal.
  unfold binomial, factorial.
  destruct (Z.ltb_spec k 0); [ lia | ].
  destruct (falling_divisible (Z.to_nat k) n) as [ q -> ].
  pose proof (lt_O_fact (Z.to_nat k)).
  now rewrite Z.div_mul by lia.
Qed.

Lemma pascal m k : binomial (m + 1) k = (binomial m k + binomial m (k - 1))%Z.
Proof.
  unfold binomial, factorial.
  destruct (Z.ltb_spec k 0), (Z.ltb_spec (k - 1) 0); try lia.
  { replace k with 0%Z by lia.
    reflexivity. }
  replace (Z.to_nat k) with (S (Z.to_nat (k - 1))) by lia.
  generalize (Z.to_nat (k - 1)).
  intros n.
  destruct (falling_divisible n m) as [ p Hp ], (falling_divisible (S n) m) as [ q Hq ].
  replace (falling (m + 1) (S n)) with ((q + p) * Z.of_nat (fact (S n)))%Z.
  - pose proof (lt_O_fact n).
    pose proof (lt_O_fact (S n)).
    now rewrite Hp, Hq, !Z.div_mul by lia.
  - rewrite falling_first, (Z.mul_add_distr_r q p), <- Hq, fact_simpl, Nat2Z.inj_mul, Nat2Z.inj_succ.
    cbn [falling].
    rewrite Hp.
    ring.
Qed.
