package significance

// A Job is the resampling of one corpus on one metric.
type Job struct {
	Bootstrap
	Units   int // the sentences or documents that are drawn
	Systems []System
}

// ResampleAll returns the sample of each job. Those that have the same resamples are done in one pass.
func ResampleAll(corpus string, jobs []Job) []*Sample {
	samples := make([]*Sample, len(jobs))
	for first, job := range jobs {
		if samples[first] != nil {
			continue
		}
		var alike []int
		var metrics [][]System
		for i, other := range jobs {
			if other.Bootstrap == job.Bootstrap && other.Units == job.Units {
				alike, metrics = append(alike, i), append(metrics, other.Systems)
			}
		}
		for i, sample := range job.Resample(corpus, job.Units, metrics) {
			samples[alike[i]] = sample
		}
	}
	return samples
}
