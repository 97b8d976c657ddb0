package tex

import "sync"

// symbols spells the characters that are special to LaTeX, and common signs and letters beyond ASCII.
var symbols = sync.OnceValue(func() map[rune]string {
	return map[rune]string{
		'#': `\#`, '$': `\$`, '%': `\%`, '&': `\&`, '_': `\_`, '{': `\textbraceleft{}`, '}': `\textbraceright{}`,
		'\\': `\textbackslash{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '<': `\textless{}`,
		'>': `\textgreater{}`, '|': `\textbar{}`, '[': `{[}`, ']': `{]}`, '*': `{*}`, '"': `\texttt{\char34}`, '`': "{`}",
		'\u00a0': `~`, '\u2009': `\,`, '\u202f': `\,`, '–': `{--}`, '—': `{---}`, '‘': "{`}", '’': `{'}`, '“': "{``}",
		'”': `{''}`, '…': `\ldots{}`, '†': `{\dag}`, '‡': `{\ddag}`, '§': `{\S}`, '¶': `{\P}`, 'ß': `{\ss}`, 'æ': `{\ae}`,
		'Æ': `{\AE}`, 'œ': `{\oe}`, 'Œ': `{\OE}`, 'ø': `{\o}`, 'Ø': `{\O}`, 'ł': `{\l}`, 'Ł': `{\L}`, 'ı': `{\i}`,
		'£': `{\pounds}`, '€': `{\texteuro}`, '©': `{\copyright}`, '°': `{\textdegree}`, '¿': `{\textquestiondown}`,
		'¡': `{\textexclamdown}`, '•': `{\textbullet}`, 'ð': `{\fontencoding{T1}\selectfont\dh}`,
		'Ð': `{\fontencoding{T1}\selectfont\DH}`, 'þ': `{\fontencoding{T1}\selectfont\th}`,
		'Þ': `{\fontencoding{T1}\selectfont\TH}`, 'đ': `{\fontencoding{T1}\selectfont\dj}`,
		'Đ': `{\fontencoding{T1}\selectfont\DJ}`, 'ŋ': `{\fontencoding{T1}\selectfont\ng}`,
		'«': `{\fontencoding{T1}\selectfont\guillemotleft}`, '»': `{\fontencoding{T1}\selectfont\guillemotright}`,
		'„': `{\fontencoding{T1}\selectfont\quotedblbase}`, '‹': `{\fontencoding{T1}\selectfont\guilsinglleft}`,
		'›': `{\fontencoding{T1}\selectfont\guilsinglright}`, '−': `\ensuremath{-}`, '±': `\ensuremath{\pm}`,
		'×': `\ensuremath{\times}`, '÷': `\ensuremath{\div}`, '·': `\ensuremath{\cdot}`, '≤': `\ensuremath{\leq}`,
		'≥': `\ensuremath{\geq}`, '≈': `\ensuremath{\approx}`, '≠': `\ensuremath{\neq}`, '∞': `\ensuremath{\infty}`,
		'→': `\ensuremath{\rightarrow}`, '←': `\ensuremath{\leftarrow}`, '↔': `\ensuremath{\leftrightarrow}`,
		'↑': `\ensuremath{\uparrow}`, '↓': `\ensuremath{\downarrow}`, '⇒': `\ensuremath{\Rightarrow}`,
		'▲': `\ensuremath{\bigtriangleup}`, '▼': `\ensuremath{\bigtriangledown}`, '◊': `\ensuremath{\diamond}`,
		'◇': `\ensuremath{\diamond}`, '★': `\ensuremath{\star}`, '∗': `\ensuremath{\ast}`, '∅': `\ensuremath{\emptyset}`,
		'‖': `\ensuremath{\|}`, '✓': `\ensuremath{\surd}`, '′': `\ensuremath{'}`, '²': `\ensuremath{^2}`,
		'³': `\ensuremath{^3}`, '₁': `\ensuremath{_1}`, 'α': `\ensuremath{\alpha}`, 'β': `\ensuremath{\beta}`,
		'Δ': `\ensuremath{\Delta}`, 'δ': `\ensuremath{\delta}`, 'λ': `\ensuremath{\lambda}`, 'μ': `\ensuremath{\mu}`,
		'ρ': `\ensuremath{\rho}`, 'σ': `\ensuremath{\sigma}`, 'τ': `\ensuremath{\tau}`, 'χ': `\ensuremath{\chi}`,
	}
})

const hook, horn = '\u0309', '\u031b'

// accents holds the command for each combining mark.
var accents = sync.OnceValue(func() map[rune]string {
	return map[rune]string{
		'\u0300': "\\`", '\u0301': `\'`, '\u0302': `\^`, '\u0303': `\~`, '\u0304': `\=`, '\u0306': `\u`, '\u0307': `\.`,
		'\u0308': `\"`, '\u030a': `\r`, '\u030b': `\H`, '\u030c': `\v`, '\u0323': `\d`, '\u0326': `\textcommabelow`,
		'\u0327': `\c`, '\u0328': `\fontencoding{T1}\selectfont\k`,
		// Without a package, Vietnamese's hook can only be imitated.
		hook: `\rlap{\kern.15em\raise1.45ex\hbox{,}}`,
	}
})
