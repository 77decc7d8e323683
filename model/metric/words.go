package metric

import (
	"cmp"
	"strings"

	"github.com/sweepscope/sweepscope/model/lazy"
)

// This file has the words that headers are made of. Package header has the grammar.

// stems gives the other ways to write each word.
var stems = indexWords(map[string]string{
	"throughput": "tput thpt thr thru thruput thrpt",
	"latency":    "lat delay",
	"e2e":        "e2el ttlt",
	"ttft":       "ftl frt",
	"itl":        "tbt intertoken",
	"token":      "tokens tok toks tkns",
	"request":    "requests req reqs query queries",
	"count":      "num n number cnt no nb counts",
	"length":     "len lens lengths size",
	"input":      "in inp inputs",
	"prompt":     "prompts",
	"output":     "out outputs completion completions",
	"generation": "gen generate generated generating",
	"decode":     "decoding tg dec",
	"prefill":    "prefilling",
	"context":    "ctx",
	"aggregate":  "agg aggr aggregated overall combined cumulative",
	"total":      "tot",
	"user":       "users vus vu",
	"stream":     "streams",
	"client":     "clients",
	"sequence":   "seq sequences",
	"connection": "connections conn conns",
	"session":    "sessions",
	"slot":       "slots",
	"model":      "models",
	"gpu":        "gpus card cards",
	"error":      "errors err errs errored",
	"failed":     "fail fails failure failures",
	"successful": "success successes succeeded succ ok completed complete finished",
	"quant":      "quantization quantisation precision",

	"concurrency": "conc concur concurrent simultaneous parallelism inflight",
})

func indexWords(lists map[string]string) map[string]string {
	index := map[string]string{}
	for stem, others := range lists {
		for word := range strings.FieldsSeq(others) {
			index[word] = stem
		}
	}
	return index
}

// Stem gives the one form of a lower-case word that Phrasings use.
func Stem(word string) string {
	if stem, ok := stems[word]; ok {
		return stem
	}
	return word
}

// Phrasing is the words, in any order, that name a column.
type Phrasing struct {
	Column string
	// Needs has the sets of words of which one must be there whole, with bars between them.
	Needs string
	// Allows has the words that may stand with them.
	Allows string
	// MayBeMeasured is set for a token count that is a setting only if its values look like one.
	MayBeMeasured bool
}

// Phrasings are tried in order. Speeds have a grammar of their own.
var Phrasings = []Phrasing{
	{Column: TTFT, Needs: "ttft | first token | first chunk",
		Allows: "time to first token latency e2e request output response prefill client stream"},
	{Column: TPOT, Needs: "tpot | time per token | latency per token | decode per token | generation per token",
		Allows: "time latency per token output decode generation request client"},
	{Column: ITL, Needs: "itl | inter token | between token",
		Allows: "time latency inter per token output decode gap interval client stream"},
	{Column: E2E, Needs: "e2e | end to | latency | response time | request time | request duration",
		Allows: "end to time latency duration request sequence total full wall response per client"},
	{Column: Concurrency, Needs: "concurrency | user | stream | client | connection | " +
		"parallel request | parallel count",
		Allows: "count max level virtual request user stream client connection session parallel " +
			"target configured expected load"},
	{Column: Rate, Needs: "request rate | arrival rate", Allows: "target configured offered requested"},
	{Column: GPUs, Needs: "gpu count | device count | hardware count | accelerator count", Allows: "total used"},
	{Column: Context, Needs: "context", Allows: "length token target configured requested input prompt"},
	{Column: Context, Needs: "isl | input length | input token | prompt length | prompt token",
		Allows: "count length token sequence input prompt per request", MayBeMeasured: true},
	{Column: OutputLen, Needs: "osl | output length | output token | generation length | generation token | new token",
		Allows: "count length token sequence output generation response per request", MayBeMeasured: true},
	{Column: Errors, Needs: "error count | failed | error request", Allows: "count request total"},
	{Column: Requests, Needs: "successful request | successful count | request count", Allows: "count total"},
	{Column: Model, Needs: "model", Allows: "name id path llm served alias tag label key"},
	{Column: System, Needs: "engine | backend | framework | runtime", Allows: "name type inference serving llm"},
	{Column: Host, Needs: "gpu | hardware | device | accelerator | machine", Allows: "name type model"},
	{Column: Quant, Needs: "quant", Allows: "type method format weight weights model"},
}

// Translations gives the English for the usual words of headers in Chinese, Japanese and Korean.
// Where one word holds another, the longer comes first.
var Translations = strings.NewReplacer(
	"非首token", " tpot ", "序号", " index ", "总数", " total count ",
	"首个token", " ttft ", "首token", " ttft ", "首字", " ttft ", "首包", " ttft ", "首词", " ttft ", "首令牌", " ttft ",
	"token间", " inter token ", "字间", " inter token ", "端到端", " e2e ",
	"并发数量", " concurrency ", "并发数", " concurrency ", "并发量", " concurrency ", "并发度", " concurrency ",
	"单并发", " per stream ", "并发", " concurrency ", "併發", " concurrency ", "并行数", " concurrency ",
	"批处理大小", " batch size ", "批大小", " batch size ", "批量大小", " batch size ", "批次大小", " batch size ",
	"吞吐量", " throughput ", "吞吐率", " throughput ", "吞吐", " throughput ", "速度", " speed ", "速率", " rate ",
	"频率", " rate ",
	"延迟", " latency ", "延遲", " latency ", "时延", " latency ", "延时", " latency ", "耗时", " time ", "时间", " time ",
	"响应", " response ", "回复", " response ",
	"请求数", " request count ", "请求", " request ", "用户", " user ",
	"单流", " per stream ", "单路", " per stream ", "每流", " per stream ",
	"单卡", " per gpu ", "单位", " unit ", "单个", " per ", "单", " per ",
	"每秒", " per second ", "每个", " per ", "每", " per ",
	"输出", " output ", "输入", " input ", "提示词", " prompt ", "生成", " generation ", "解码", " decode ",
	"预填充", " prefill ", "上下文", " context ", "长度", " length ", "令牌", " token ",
	"总体", " aggregate ", "整体", " aggregate ", "聚合", " aggregate ", "系统", " system ", "总", " total ",
	"平均值", " mean ", "平均", " mean ", "均值", " mean ", "中位数", " median ", "中位", " median ",
	"最大", " max ", "最小", " min ", "峰值", " peak ", "标准差", " std ",
	"模型", " model ", "名称", " name ", "引擎", " engine ", "框架", " framework ", "后端", " backend ", "推理", " inference ",
	"显卡", " gpu ", "卡数", " gpu count ", "硬件", " hardware ", "设备", " device ", "芯片", " accelerator ",
	"型号", " type ", "量化", " quant ", "精度", " quant ",
	"成功率", " success share ", "失败率", " error rate ", "错误率", " error rate ",
	"成功", " successful ", "失败", " failed ", "错误", " error ",
	"毫秒", " ms ", "秒", " s ", "数量", " count ", "数值", " value ", "指标", " metric ", "数", " count ",
	"差值", " delta ", "差异", " delta ", "变化", " change ", "提升", " gain ", "百分比", " ratio ", "加速比", " speedup ",
	"备注", " notes ",

	"スループット", " throughput ", "レイテンシー", " latency ", "レイテンシ", " latency ", "同時接続数", " concurrency ",
	"同時実行数", " concurrency ", "並列数", " concurrency ", "モデル", " model ", "出力", " output ", "入力", " input ",
	"처리량", " throughput ", "지연시간", " latency ", "지연", " latency ", "동시성", " concurrency ", "동시접속", " concurrency ",
	"동시", " concurrency ", "사용자", " user ", "첫 토큰", " ttft ", "첫토큰", " ttft ", "토큰", " token ",
	"초당", " per second ", "생성", " generation ", "응답", " response ", "시간", " time ", "전체", " total ",
	"총", " total ", "성공", " successful ", "실패", " failed ", "엔진", " engine ", "초", " s ", "수", " count ",
	"요청", " request ", "평균", " mean ", "모델", " model ", "출력", " output ", "입력", " input ",
)

// englishWords has the usual words of headers in French, German, Portuguese, Russian and Spanish.
var englishWords = indexWords(map[string]string{
	"latency":     "latence latenz latência latencia задержка латентность",
	"throughput":  "débit durchsatz vazão rendimiento пропускная",
	"speed":       "vitesse geschwindigkeit velocidade velocidad скорость способность",
	"concurrency": "concurrence parallelität concorrência concorrencia concurrencia конкурентность параллельность",
	"concurrent":  "gleichzeitige simultanés simultáneos simultâneos",
	"output":      "ausgabe sortie salida saída",
	"input":       "eingabe entrée entrada",
	"first":       "erstes ersten premier primer primeiro",
	"duration":    "dauer gesamtdauer durée duración duração",
	"successful":  "erfolgreiche",
	"percentile":  "perzentil",
	"to":          "bis",
	"the":         "zum",
	// German joins its words.
	"response time":     "antwortzeit",
	"output throughput": "ausgabedurchsatz",
	"prompt length":     "promptlänge",
	"users":             "utilisateurs nutzer benutzer usuários usuarios пользователи пользователей",
	"model":             "modèle modell modelo модель",
	"context":           "contexte kontext contexto контекст",
	"generation":        "génération geração generación генерация генерации",
	"time":              "temps zeit tempo tiempo время",
	"mean":              "moyen moyenne mittel mittlere ø média médio media medio promedio средняя среднее средний",
	"median":            "médiane mediana медиана",
	"tokens":            "jetons ток токены токенов",
	"per":               "на в por",
	"parallel":          "parallele параллельных одновременных",
	"requests":          "запрос запросы запросов anfragen requêtes solicitudes requisições",
	"num":               "количество число anzahl",
	"total":             "общее общая всего gesamt",
	"s":                 "seg segundo segundos с сек секунду sekunde seconde",
	"ms":                "мс",
})

// EnglishWord translates a lower-case word, if it is one of the usual ones.
func EnglishWord(word string) string { return cmp.Or(englishWords[word], word) }

var promptID = lazy.Compile(
	`(?i)^(?:prompt|request|req|question|query|sample|example)[_ .-]?(?:id|idx|index|no|num|number)$`)

// NumbersPrompts reports whether a column's name is that of a prompt's or a request's number.
func NumbersPrompts(name string) bool { return promptID.MatchString(name) }
