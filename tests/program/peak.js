// Puts an analyser on all that reaches a page's speaker. `peak()` gives the loudest of its latest samples.
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (to) {
  if (to instanceof AudioDestinationNode) connect.call(this, (window.analyser ??= new AnalyserNode(this.context)));
  return connect.call(this, to);
};
window.peak = () => {
  const samples = new Float32Array(2048);
  window.analyser?.getFloatTimeDomainData(samples);
  return Math.max(...samples);
};
