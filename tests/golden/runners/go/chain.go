package main

import (
	"log"
	"time"

	flakeline "github.com/flakeline/flakeline/packages/go"
)

// fromLatin1 reads the protocol's bytes, one for each character.
func fromLatin1(text *string) []byte {
	if text == nil {
		return nil
	}
	bytes := []byte{}
	for _, character := range *text {
		bytes = append(bytes, byte(character))
	}
	return bytes
}

func toLatin1(bytes []byte) any {
	if bytes == nil {
		return nil
	}
	characters := make([]rune, len(bytes))
	for i, b := range bytes {
		characters[i] = rune(b)
	}
	return string(characters)
}

type headerList [][2]*string

func (list headerList) headers() (headers []flakeline.Header) {
	for _, pair := range list {
		headers = append(headers, flakeline.Header{Key: *pair[0], Value: fromLatin1(pair[1])})
	}
	return headers
}

type chainOptions struct {
	MaxValueMS  *uint64 `json:"max_value_ms"`
	ToleranceMS *uint64 `json:"tolerance_ms"`
	Mark        bool
}

// thresholds gives nil, which changes nothing, for one that is absent.
func (o chainOptions) thresholds() (maxValue, tolerance flakeline.ChainOption) {
	if o.MaxValueMS != nil {
		maxValue = flakeline.WithMaxValueMS(*o.MaxValueMS)
	}
	if o.ToleranceMS != nil {
		tolerance = flakeline.WithToleranceMS(*o.ToleranceMS)
	}
	return maxValue, tolerance
}

func anomalies(all []flakeline.Anomaly) []object {
	out := []object{}
	for _, a := range all {
		item := object{"code": a.Code, "header": nil, "raw": toLatin1(a.Raw), "value_ms": a.ValueMS, "message": a.Message}
		if a.Header != "" {
			item["header"] = a.Header
		}
		out = append(out, item)
	}
	return out
}

func instant(t *time.Time) any {
	if t == nil {
		return nil
	}
	return t.UnixMilli()
}

func figures(f flakeline.Figures) object {
	return object{
		"origin_created_at": instant(f.OriginCreatedAt),
		"created_at":        instant(f.CreatedAt),
		"stage_duration_ms": f.StageDurationMS,
		"processing_ms":     f.ProcessingMS,
		"wait_ms":           f.WaitMS,
		"total_ms":          f.TotalMS,
	}
}

func (a args) stage(manual *flakeline.ManualClock) flakeline.Stage[flakeline.Header] {
	maxValue, tolerance := a.Options.thresholds()
	options := []flakeline.StageOption{maxValue, tolerance, flakeline.WithMark(a.Options.Mark), flakeline.WithClock(manual)}
	switch a.Kind {
	case "origin":
		return flakeline.OriginStage[flakeline.Header](options...)
	case "begin":
		return flakeline.BeginStage(a.Headers.headers(), options...)
	}
	var parents [][]flakeline.Header
	for _, parent := range a.Parents {
		parents = append(parents, parent.headers())
	}
	return must(flakeline.JoinStage(parents, options...))
}

var chainOperations = operations{
	"read_headers": func(a args) any {
		maxValue, tolerance := a.Options.thresholds()
		timing := flakeline.ReadHeaders(a.Headers.headers(), maxValue, tolerance)
		return object{"figures": figures(timing.Figures), "anomalies": anomalies(timing.Anomalies)}
	},
	"stage": func(a args) any {
		manual := flakeline.NewManualClockMS(a.UnixMS)
		stage := a.stage(manual)
		return play(a.Steps, manual, func(s step) any {
			switch s.Do {
			case "anomalies":
				return anomalies(stage.Anomalies())
			case "send":
				sent, headers := stage.Send(s.Headers.headers()...), [][2]any{}
				for _, header := range sent.Headers {
					headers = append(headers, [2]any{header.Key, toLatin1(header.Value)})
				}
				return object{"headers": headers, "figures": figures(sent.Figures), "anomalies": anomalies(sent.Anomalies)}
			}
			log.Fatalf("unknown step %q", s.Do)
			return nil
		})
	},
}
