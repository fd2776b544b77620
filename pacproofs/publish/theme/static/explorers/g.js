widgets.explorer("g", {
  title: "The effective dimension g(α, C)",
  controls: {
    m: { label: "sample size m", min: 10, max: 1e4, value: 10, log: true, whole: true },
    alpha: { label: "tilt α", min: 0.05, max: 1, step: 0.005, value: 1 },
    c: { label: "likelihood C", min: 0, max: 0.995, step: 0.005, value: 0.3 },
  },
  note: "C₀ is the best C only at α = 1; the ring marks the best for your α. Below the line at 1 the dimension is less than the sample size, and the bound can begin to say something.",
  update({ m, alpha, c }, width) {
    const g = (constant) => numerics.effectiveDimension(m, alpha, constant);
    const marks = [
      { name: "chosen", label: "your C", x: c, colour: "blue", mark: "dot" },
      { name: "best", label: "the best C for this α", x: numerics.bestLikelihood(m, alpha), colour: "purple", mark: "ring" },
      { name: "repaired", label: "C₀ with the 2", x: (m - 2 * Math.sqrt(m - 1)) / (m - 2), colour: "green", mark: "square" },
      { name: "printed", label: "C₀ as printed", x: (m - Math.sqrt(m - 1)) / (m - 2), colour: "red", mark: "cross" },
    ].map((mark) => ({ ...mark, y: g(mark.x) / m }));
    const picture = widgets.chart({
      width,
      x: { min: 0, max: 1, label: "likelihood C" },
      y: { min: 10 ** Math.floor(Math.log10(Math.min(0.5, ...marks.map(({ y }) => y / 2)))), max: 1000, log: true, label: "g / m" },
      curves: [{ f: (constant) => g(constant) / m, colour: "blue" }],
      points: marks,
      alt: "The effective dimension per example against C, with both versions of C0 marked. Their values follow.",
    });
    const readouts = marks.map((mark) => ({ ...mark, label: `g at ${mark.label}, ${mark.x.toFixed(3)}`, value: g(mark.x) }));
    return { picture, readouts };
  },
});
