"""Risk under a finite law, the learners that lower it, and the laws that defeat them."""
